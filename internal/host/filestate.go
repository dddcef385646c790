package host

// FileState changes whenever a file does. A missing file has the zero state.
type FileState struct {
	ID, Size int64
	// The times are in nanoseconds. Changed is that of the last change of any kind, which a copy cannot preserve.
	Modified, Changed int64
}
