#include "textflag.h"

// These rotations and the ORR change nothing. Valgrind recognises the sequence as a client request.
TEXT ·valgrindRequest(SB), NOSPLIT, $0-8
	MOVD words+0(FP), R4
	ROR  $3, R12
	ROR  $13, R12
	ROR  $51, R12
	ROR  $61, R12
	ORR  R10, R10
	RET
