"""The costly parts of a proof, written down for processes that have another table."""

from base.types cimport ProofKey, Value

cdef enum:
    BEYOND_ANY_EFFORT = 256

cdef struct Lemma:
    ProofKey key
    Value lower
    Value upper
    int effort  # log2 of the nodes that it took

cdef struct Notebook:
    Lemma* lemmas
    size_t count
    size_t room
    int least_effort  # of a lemma that is worth a note


cdef inline void take_note(
    Notebook* notebook, ProofKey key, Value lower, Value upper, int effort
) noexcept nogil:
    """A full notebook takes no more, which only costs the readers time."""
    if notebook.count == notebook.room:
        return
    cdef Lemma* lemma = &notebook.lemmas[notebook.count]
    lemma.key, lemma.lower, lemma.upper, lemma.effort = key, lower, upper, effort
    notebook.count += 1
