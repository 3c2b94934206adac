name: A KIF record is read to its last move
game: shogi
covers: [shogi.kif.moves]
steps:
  - record:
      format: kif
      fen: lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b
      text: |
        手合割：平手
        先手：甲
        後手：乙
        手数----指手---------消費時間--
           1 ７六歩(77)   ( 0:01/00:00:01)
           2 ３四歩(33)   ( 0:01/00:00:01)
           3 ２二角成(88)   ( 0:01/00:00:02)
           4 同　銀(31)   ( 0:01/00:00:02)
           5 ４五角打   ( 0:01/00:00:03)
           6 投了   ( 0:01/00:00:03)
        まで5手で先手の勝ち
  - record:
      format: kif
      fen: lnsg1gknl/1r7/pppppp1pp/6p2/9/2P6/PP1PPPPPP/7R1/LNSGKGSNL b BSb
      text: |
        手合割：平手
        先手：甲
        後手：乙
        手数----指手---------消費時間--
           1 ７六歩(77)   ( 0:01/00:00:01)
           2 ３四歩(33)   ( 0:01/00:00:01)
           3 ２二角(88)   ( 0:01/00:00:02)
           4 ４二玉(51)   ( 0:01/00:00:02)
           5 ３一角成(22)   ( 0:01/00:00:03)
           6 同　玉(42)   ( 0:01/00:00:03)
           7 中断   ( 0:01/00:00:04)
        まで6手で中断
