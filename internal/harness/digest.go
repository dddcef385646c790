package harness

import (
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/internal/host"
)

// driverFiles lists, in a worker that has loaded a driver, the files that make it up. Of the
// distribution's own libraries it has only the driver itself, so that like machines agree.
func driverFiles(driver device.Driver, before, after []string) []string {
	loaded := slices.DeleteFunc(slices.Clone(after), func(path string) bool { return slices.Contains(before, path) })
	var files []string
	for _, name := range []string{driver.Beneath, driver.Path} {
		if file := loadedAs(name, loaded); file != "" {
			files = append(files, file)
		}
	}
	for _, path := range loaded {
		if !host.IsSystemLibrary(path) && !slices.Contains(files, path) {
			files = append(files, path)
		}
	}
	return files
}

// loadedAs finds the file behind a path, or behind a bare name that the dynamic linker looked up.
func loadedAs(name string, loaded []string) string {
	if !host.IsBareName(name) {
		file, _ := filepath.EvalSymlinks(name)
		return file
	}
	stem := host.LibraryStem(name)
	for _, path := range loaded {
		if stem != "" && host.LibraryStem(path) == stem {
			return path
		}
	}
	return ""
}

// digestOf changes when a driver is rebuilt, which its version does not. It does not depend on where the files lie.
func digestOf(files []string) string {
	if len(files) == 0 {
		return ""
	}
	sums := make([]string, len(files))
	var reading sync.WaitGroup
	for i, path := range files {
		reading.Go(func() { sums[i] = checksum(path) })
	}
	reading.Wait()
	slices.Sort(sums)
	digest := sha256.Sum256([]byte(strings.Join(sums, "\n")))
	return fmt.Sprintf("%x", digest[:12])
}

// checksum uses a CRC, since a driver has hundreds of megabytes and every run reads them.
func checksum(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return "unreadable"
	}
	defer func() { _ = file.Close() }()
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	size, err := io.Copy(sum, file)
	return fmt.Sprint(size, sum.Sum32(), err == nil)
}
