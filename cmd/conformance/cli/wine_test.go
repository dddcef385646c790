//go:build wine

package cli

import _ "unsafe" // for go:linkname

// Wine 8 lacks the call with which os.RemoveAll deletes, and answers in a way that Go does not fall back on.
//
//go:linkname deletesTheOldWay internal/syscall/windows.TestDeleteatFallback
var deletesTheOldWay bool

func init() { deletesTheOldWay = true }
