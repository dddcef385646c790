//go:build !amd64

package host

// RecordCrashes records nothing on this processor, where a crash is reported by its signal alone.
func RecordCrashes(string) error { return nil }

// LoadUnwinder has nothing to prepare, since RecordCrashes needs no unwinder here.
func LoadUnwinder() {}
