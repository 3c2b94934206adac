name: A CSA record starts from its handicap
game: shogi
covers: [shogi.csa.setup]
steps:
  - record:
      format: csa
      fen: ln1gkgsnl/1r1s5/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w -
      text: |
        V2.2
        N+sente
        N-gote
        PI22KA
        -
        -7162GI
        +7776FU
        %CHUDAN
