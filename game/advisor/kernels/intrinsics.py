"""Machine operations that numba has no name for."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _count_bits(_typing: Any, _mask: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), emit


def _lowest_bit(_typing: Any, _mask: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), emit


def _highest_bit(_typing: Any, _mask: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        zeros = builder.ctlz(args[0], cgutils.false_bit)
        return builder.sub(context.get_constant(types.int64, 63), zeros)

    return types.int64(types.int64), emit


def _copy_record(_typing: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        size = context.get_constant(types.intp, source.size)
        cgutils.raw_memcpy(builder, args[0], args[1], size, 1)  # type: ignore[no-untyped-call]

    return (types.void(target, source), emit) if target == source else None


# Helpers are compiled once for each type of argument, so bytes are widened before a call.
as_int: Any = np.int64
count_bits: Any = intrinsic(_count_bits)
lowest_bit: Any = intrinsic(_lowest_bit)
highest_bit: Any = intrinsic(_highest_bit)
copy_record: Any = intrinsic(_copy_record)
