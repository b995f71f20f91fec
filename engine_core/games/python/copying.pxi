# `copy.deepcopy`, with short cuts for what game states are mostly made of.

from copy import deepcopy

from numpy import ndarray

cdef tuple COPY_PROTOCOL = (
    "__deepcopy__", "__reduce__", "__reduce_ex__", "__getstate__", "__setstate__", "__getnewargs__",
    "__getnewargs_ex__", "__new__", "__getattr__",
)


cdef class Copier:
    cdef dict is_ordinary  # by class

    def __cinit__(self):
        self.is_ordinary = {}

    def __call__(self, original):
        return self.duplicate(original, {}, 0)

    cdef duplicate(self, original, dict memo, int nesting):
        cdef type kind = type(original)
        if kind is int or kind is str or kind is bool or kind is float or original is None:
            return original
        address = <size_t><void*>original  # its `id`, under which deepcopy files a copy too
        copied = memo.get(address)
        if copied is not None:
            return copied
        nesting += 1
        if nesting > MAX_NESTING:
            return deepcopy(original, memo)  # which raises where the C stack would overflow
        if kind is list:
            copied = memo[address] = []
            for item in <list>original:
                (<list>copied).append(self.duplicate(item, memo, nesting))
        elif kind is tuple:
            copied = tuple([self.duplicate(item, memo, nesting) for item in <tuple>original])
        elif kind is dict:
            copied = memo[address] = {}
            self.fill(copied, original, memo, nesting)
        elif kind is ndarray and not original.dtype.hasobject:
            copied = memo[address] = original.copy("K")
        elif self.is_just_a_dict(kind):
            copied = memo[address] = object.__new__(kind)
            self.fill(copied.__dict__, original.__dict__, memo, nesting)
        else:
            copied = deepcopy(original, memo)
        return copied

    cdef fill(self, dict copied, dict original, dict memo, int nesting):
        for name, item in original.items():
            copied[self.duplicate(name, memo, nesting)] = self.duplicate(item, memo, nesting)

    cdef bint is_just_a_dict(self, type kind) except -1:
        """Whether the class keeps everything in `__dict__`, and leaves copying to `object`."""
        known = self.is_ordinary.get(kind)
        if known is None:
            own = [vars(base) for base in kind.__mro__[:len(kind.__mro__) - 1]]
            known = self.is_ordinary[kind] = kind.__dictoffset__ != 0 and not any([
                names.get("__slots__") or not names.keys().isdisjoint(COPY_PROTOCOL)
                for names in own
            ])
        return known
