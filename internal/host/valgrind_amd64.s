#include "textflag.h"

// The rotations add up to none. Valgrind knows them, and the exchange after them, as a request.
TEXT ·valgrindRequest(SB), NOSPLIT, $0-8
	MOVQ  words+0(FP), AX
	ROLQ  $3, DI
	ROLQ  $13, DI
	ROLQ  $61, DI
	ROLQ  $51, DI
	XCHGQ BX, BX
	RET
