name: Comments are no part of the game, and commas part statements
game: shogi
covers: [shogi.csa.comments]
steps:
  - record:
      format: csa
      fen: lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b
      text: |
        'written by a program
        V2.2
        N+sente
        N-gote
        PI
        +
        +7776FU
        '+2726FU was better
        -3334FU
        '
        +8822UM
        -3122GI
        +0045KA
        %CHUDAN
  - record:
      format: csa
      fen: lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b
      text: |
        V2.2
        N+sente
        N-gote
        PI
        +
        +7776FU,T1
        -3334FU,T1
        +8822UM,T1
        -3122GI,T1
        +0045KA,T1
        %CHUDAN
