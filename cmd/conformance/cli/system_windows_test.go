package cli

import "golang.org/x/sys/windows"

var libc = windows.NewLazySystemDLL("ucrtbase.dll")

func faultInC() { _, _, _ = libc.NewProc("strlen").Call(1) }

func abortInC() { _, _, _ = libc.NewProc("abort").Call() }

func abortAtExit() { _, _, _ = libc.NewProc("_crt_atexit").Call(libc.NewProc("abort").Addr()) }

func hasEnded(id int) bool {
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(id))
	if err != nil {
		return true
	}
	defer func() { _ = windows.CloseHandle(process) }()
	event, _ := windows.WaitForSingleObject(process, 0)
	return event == windows.WAIT_OBJECT_0
}
