name: A KIF record starts from its handicap
game: shogi
covers: [shogi.kif.setup]
steps:
  - record:
      format: kif
      fen: ln1gkgsnl/1r1s5/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w -
      text: |
        手合割：角落ち
        下手：甲
        上手：乙
        手数----指手---------消費時間--
           1 ６二銀(71)   ( 0:01/00:00:01)
           2 ７六歩(77)   ( 0:01/00:00:01)
           3 中断   ( 0:01/00:00:02)
