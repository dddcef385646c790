package cuda

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/conformance/conformance/device/cuda/internal/api"
)

// loadedRelease reads the driver's release off the version of its file, since the API
// does not give it. The release is in the last five digits: 32.0.15.6094 is 560.94.
func loadedRelease() string {
	size, err := windows.GetFileVersionInfoSize(api.DriverLibrary, nil)
	if err != nil {
		return ""
	}
	block := unsafe.Pointer(&make([]byte, size)[0])
	var fixed *windows.VS_FIXEDFILEINFO
	if windows.GetFileVersionInfo(api.DriverLibrary, 0, size, block) != nil || windows.VerQueryValue(block, `\`, unsafe.Pointer(&fixed), &size) != nil {
		return ""
	}
	digits := fixed.FileVersionLS>>16%10*10000 + fixed.FileVersionLS&0xFFFF
	return fmt.Sprintf("%d.%02d", digits/100, digits%100)
}
