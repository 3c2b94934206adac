name: A CSA record is read to its last move
game: shogi
covers: [shogi.csa.moves]
steps:
  - record:
      format: csa
      fen: lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b
      text: |
        V2.2
        N+sente
        N-gote
        PI
        +
        +7776FU
        T1
        -3334FU
        T1
        +8822UM
        T1
        -3122GI
        T1
        +0045KA
        T1
        %TORYO
  - record:
      format: csa
      fen: lnsg1g+Bnl/1r3k3/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL w BS
      text: |
        V2.2
        N+sente
        N-gote
        PI
        +
        +7776FU
        -3334FU
        +8822KA
        -5142OU
        +2231UM
        %CHUDAN
