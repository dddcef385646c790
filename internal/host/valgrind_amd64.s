#include "textflag.h"

// These rotations and the exchange change nothing. Valgrind recognises the sequence as a client request.
TEXT ·valgrindRequest(SB), NOSPLIT, $0-8
	MOVQ  words+0(FP), AX
	ROLQ  $3, DI
	ROLQ  $13, DI
	ROLQ  $61, DI
	ROLQ  $51, DI
	XCHGQ BX, BX
	RET
