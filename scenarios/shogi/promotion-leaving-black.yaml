name: A bishop may promote as it leaves the zone, but not later
game: shogi
covers: [shogi.promotion.leaving, shogi.promotion.result]
steps:
  - play: 7g7f 3c3d 8h3c 5a5b
  - expect:
      includes: [3c6f, 3c6f+]
  - play: 3c6f 1c1d
  - reject: {move: 6f5e+, because: shogi.promotion.zone}
  - play: 6f2b 1d1e 2b6f+
  - expect:
      fen: lnsg1gsnl/1r2k4/pppppp1p1/6p2/8p/2P+B5/PP1PPPPPP/7R1/LNSGKGSNL w B 10
  - play: 9c9d 6f5e
  - expect:
      fen: lnsg1gsnl/1r2k4/1ppppp1p1/p5p2/4+B3p/2P6/PP1PPPPPP/7R1/LNSGKGSNL w B 12
