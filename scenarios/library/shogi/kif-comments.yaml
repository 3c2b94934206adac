name: Comments and bookmarks are no part of the game
game: shogi
covers: [shogi.kif.comments]
steps:
  - record:
      format: kif
      fen: lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/PP1PPPPPP/7R1/LNSGKGSNL w b
      text: |
        #KIF version=2.0 encoding=UTF-8
        手合割：平手
        先手：甲
        後手：乙
        手数----指手---------消費時間--
        *対局前
           1 ７六歩(77)   ( 0:01/00:00:01)
           2 ３四歩(33)   ( 0:01/00:00:01)
        *ここは ２六歩(27) もある
        #   3 ２六歩(27)
        &しおり
           3 ２二角成(88)   ( 0:01/00:00:02)
           4 同　銀(31)   ( 0:01/00:00:02)
           5 ４五角打   ( 0:01/00:00:03)
           6 中断   ( 0:01/00:00:03)
