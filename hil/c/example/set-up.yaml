name: The board guides the set-up, and then offers its menu
game: chess
steps: []
