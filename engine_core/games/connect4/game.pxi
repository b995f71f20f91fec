# Connect Four, over the layout that the module included before this.

include "games/connect4/board.pxi"
include "games/connect4/lines.pxi"
include "games/connect4/line_sets.pxi"
include "games/connect4/rules.pxi"
include "games/connect4/heuristics.pxi"
include "games/connect4/follow_up.pxi"
include "games/connect4/proof.pxi"
include "games/connect4/horizon.pxi"
include "games/connect4/patterns.pxi"
include "games/connect4/proof_key.pxi"
include "games/connect4/proof_order.pxi"
include "games/connect4/scenes.pxi"
