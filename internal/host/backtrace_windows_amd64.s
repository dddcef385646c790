#include "textflag.h"

GLOBL ·faultFilterAddress(SB), NOPTR|RODATA, $8
DATA ·faultFilterAddress(SB)/8, $faultFilter<>(SB)

// faultFilter is a vectored exception handler: CX points to EXCEPTION_POINTERS. It passes the
// processor's faults on to onFault, and keeps Go out of the exceptions that C++ throws as a matter of course.
TEXT faultFilter<>(SB), NOSPLIT|NOFRAME, $0
	MOVQ (CX), AX
	MOVL (AX), AX
	SHRL $28, AX
	CMPL AX, $0xC
	JNE  other
	MOVQ ·onFault(SB), AX
	JMP  AX

other:
	XORL AX, AX
	RET
