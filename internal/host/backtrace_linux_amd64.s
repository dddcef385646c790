#include "textflag.h"

#define SIGSEGV 11
#define SIGALRM 14
#define SIG_UNBLOCK 1
#define SYS_rt_sigaction 13
#define SYS_rt_sigprocmask 14
#define SYS_pause 34
#define SYS_alarm 37
#define SYS_gettid 186
#define SYS_tkill 200
// The offset of the instruction pointer in a ucontext_t.
#define CONTEXT_RIP 168
#define MOST_FRAMES 32
#define PATIENCE_SECONDS 2

GLOBL ·crashHandlerAddress(SB), NOPTR|RODATA, $8
DATA ·crashHandlerAddress(SB)/8, $crashHandler<>(SB)

GLOBL zeroAction<>(SB), NOPTR, $32
GLOBL unblocked<>(SB), NOPTR, $8
GLOBL writing<>(SB), NOPTR, $4
GLOBL reporter<>(SB), NOPTR, $4

// crashHandler is a C signal handler: DI is the signal, and DX its context.
//
// C's unwinder stops at a frame of Go's assembler, so the handler cannot call backtrace. It jumps there instead,
// which leaves no frame, after sending itself SIGALRM. That signal arrives when backtrace returns, and brings
// control back here to write the frames and die. An alarm does the same if the unwinder hangs.
TEXT crashHandler<>(SB), NOSPLIT|NOFRAME, $0
	CMPL DI, $SIGALRM
	JEQ  write
	CMPL DI, $SIGSEGV
	JNE  native
	MOVQ CONTEXT_RIP(DX), AX
	LEAQ runtime·text(SB), CX
	CMPQ AX, CX
	JCS  native
	LEAQ runtime·etext(SB), CX
	CMPQ AX, CX
	JCC  native
	MOVQ ·goHandler(SB), AX
	JMP  AX

native:
	// Many threads of a CPU driver may crash at once. The first reports, and the others wait.
	XORL AX, AX
	LOCK
	CMPXCHGL DI, ·crashSignal(SB)
	JNE  again
	MOVL $SYS_gettid, AX
	SYSCALL
	MOVL AX, reporter<>(SB)

	ADJSP $8
	MOVL $SIGALRM, DI
	LEAQ ·crashAction(SB), SI
	XORL DX, DX
	MOVQ ·sigactionFunction(SB), AX
	CALL AX
	ADJSP $-8
	MOVL $PATIENCE_SECONDS, DI
	MOVL $SYS_alarm, AX
	SYSCALL
	MOVL reporter<>(SB), DI
	MOVL $SIGALRM, SI
	MOVL $SYS_tkill, AX
	SYSCALL
	LEAQ ·crashFrames(SB), DI
	MOVL $MOST_FRAMES, SI
	MOVQ ·backtraceFunction(SB), AX
	JMP  AX

again:
	// If the reporting thread is back, the unwinder has crashed, and the frames so far are all there will be.
	MOVL $SYS_gettid, AX
	SYSCALL
	CMPL AX, reporter<>(SB)
	JNE  wait

write:
	// If writing hangs too, the alarm comes here a second time, on another thread.
	MOVL $1, AX
	XCHGL AX, writing<>(SB)
	TESTL AX, AX
	JNE  die
	LEAQ ·crashFrames(SB), DI
	MOVQ $-1, SI

count:
	INCQ SI
	CMPQ (DI)(SI*8), $0
	JNE  count
	MOVQ ·crashDescriptor(SB), DX
	MOVQ ·printFramesFunction(SB), AX
	ADJSP $8
	CALL AX
	ADJSP $-8

die:
	// Restore the signal's default action, unblock it, and send it to this thread.
	MOVL ·crashSignal(SB), DI
	LEAQ zeroAction<>(SB), SI
	XORL DX, DX
	MOVL $8, R10
	MOVL $SYS_rt_sigaction, AX
	SYSCALL
	LEAL -1(DI), CX
	BTSL CX, unblocked<>(SB)
	MOVL $SIG_UNBLOCK, DI
	LEAQ unblocked<>(SB), SI
	MOVL $SYS_rt_sigprocmask, AX
	SYSCALL
	MOVL $SYS_gettid, AX
	SYSCALL
	MOVL AX, DI
	MOVL ·crashSignal(SB), SI
	MOVL $SYS_tkill, AX
	SYSCALL

wait:
	MOVL $SYS_pause, AX
	SYSCALL
	JMP  wait
