"""A neural network with one hidden layer, in integers, so that every CPU build agrees.

    result = sum over units of  output * max(0, bias + sum over inputs of  weight * input)

Inputs are numbers from 0 to 127, eight to a lane: an *octet*. A unit's sums must fit 16 bits.
"""

from base.lanes cimport Lanes


cdef extern from "base/network.h" nogil:
    enum: OCTETS "ZS_OCTETS"
    ctypedef struct Network "zs_network":
        pass
    Lanes run_network "zs_run_network" (const Network* network, const Lanes* octets)


cdef inline Lanes octet(
    Lanes a, Lanes b, Lanes c, Lanes d, Lanes e, Lanes f, Lanes g, Lanes h
) noexcept nogil:
    return a | b << 8 | c << 16 | d << 24 | e << 32 | f << 40 | g << 48 | h << 56
