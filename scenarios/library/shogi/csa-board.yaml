name: A CSA record starts from its board and hands
game: shogi
covers: [shogi.csa.setup]
steps:
  - record:
      format: csa
      fen: 8k/6+r2/9/9/5b3/9/9/1+S7/K8 w G12Pb
      text: "V2.2\nN+sente\nN-gote\nP1 *  *  *  *  *  *  *  * -OU\nP2 *  *  *  *  *  * -RY *  * \nP3 *  *  *  *  *  *  *  *  * \nP4 *  *  *  *  *  *  *  *  * \nP5 *  *  *  *  *  *  *  *  * \nP6 *  *  *  *  *  *  *  *  * \nP7 *  *  *  *  *  *  *  *  * \nP8 *  * +NG *  *  *  *  *  * \nP9+OU *  *  *  *  *  *  *  * \nP+00KI00FU00FU00FU00FU00FU00FU00FU00FU00FU00FU00FU00FU\nP-00KA00KA\n-\n-0045KA\n+7888NG\n%CHUDAN\n"
