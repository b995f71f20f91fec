# What the depth-limited search asks of a game. Every game supplies this, and then includes
# search/kernel.pxi. cautious.pxi has defaults for FUTILITY_MARGIN and for the shortcuts.
# The types that it speaks in are in base/types.pxd and base/move_list.pxd.
#
# Types
#
#   Game   Parameters and tables. Each thread has a copy, so a game with a large board may keep the
#          board here, and change it in `read_record`, `play` and `undo`.
#   State  One position, with at least `Key key` (Zobrist) and `int turn`.
#
# Constants
#
#   MAX_MOVES           the most legal moves in a position
#   HAS_CYCLES          1 if a position can come round again
#   HAS_EXTRA_TURNS     1 if a player can move twice running
#   SCORES_COUNT_PLIES  1 if faster wins are better; 0 if a win by n scores MARGIN_WIN + n;
#                       EITHER if each job says which
#   HISTORY_SLOTS       the size of the history table, a power of two
#   TABLE_MIN_DEPTH     nodes with less depth left skip the table
#   ASPIRATION_WINDOW   a small change of score, in the evaluation's units
#   FUTILITY_MARGIN     what a ply is unlikely to change the evaluation by; 0 if that cannot be said
#
# Each hook is `noexcept nogil`. The dots stand for `const Game* game, const State* state`.
#
# The rules
#
#   void setup(Game* game, const int64_t* parameters)
#       Fill a zeroed Game from the integers that the game's Python class passes.
#   void read_record(const Game* game, const uint8_t* record, State* state)
#   int write_record(..., uint8_t* record)
#       A record is a position as bytes, the side to move first. Writing returns its size.
#   Score result(...)
#       ONGOING, or the final score for the side to move: -WIN, 0, WIN or a margin.
#   int legal_moves(..., Move* moves)
#   int count_moves(...)
#       An ongoing game has at least one move.
#   void play(..., Move move, State* child)
#   void undo(..., Move move)
#       `undo` is given the parent, and restores whatever `play` changed in Game.
#
# Judgement. A mistake in `complete` or `fastest_win` gives wrong proofs; any other, weak play.
#
#   Score evaluate(...)
#       For the side to move, and nearer to 0 than DECISIVE.
#   void candidate_moves(..., MoveList* options)
#       List the moves worth trying. base/move_list.pxd says what the list's other fields promise.
#   void rank_moves(..., MoveList* options)
#       Rank a list of all legal moves, or one that was left `unranked`. No move of such a list is
#       read before, so it may be counted first and filled in here.
#   void forcing_moves(..., int level, MoveList* options)
#       The moves to try `level` plies past the depth limit. The list must run dry.
#
# Shortcuts
#
#   bint is_forced(..., int level)
#       Whether standing still is no option there, so that a forcing move must be made.
#   int history_slot(..., Move move)
#       Where a move's history is kept, below HISTORY_SLOTS.
#   Key table_key(..., int depth)
#       Equal only for positions of equal score at this depth. A selective search passes depth 0.
#   bint may_reduce(..., Move move)
#       Whether a late move may be searched less deeply.
#   bint pass_turn(..., State* passed)
#       Make a null move, or refuse.
#
#   A module may also set three function pointers, each described where it is declared: `play_out`
#   (selective.pxi), `foresee_key` (negamax.pxi) and `may_be_known` (worker.pxi).
#
# Known scores
#
#   A job may carry a source of them (base/known.pxd). The search asks it about each node below the
#   root, by the record that `write_record` gives, so a game need do nothing more.
