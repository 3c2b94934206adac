name: Practice without a seed creates one, and keeps it through a reload
game: shogi
covers: [shogi-practice.seed.created, shogi-practice.seed.url, shogi-practice.autosave.reload]
practice: {side: random}
steps:
  - decide: 2
  - reload
