package filetest

import (
	"context"
	"fmt"
	"os"
	"strconv"

	"github.com/conformance/conformance/internal/host"
)

// takeTurns runs the lines from start on for one device after another. Each begins with the shell and the
// scratch folder as the shared lines left them, so that no check can see what another device wrote.
func (s *session) takeTurns(ctx context.Context, start int) error {
	attempts := s.alive()
	snapshot := s.scratch + ".shared"
	if err := copyFolder(ctx, s.scratch, snapshot); err != nil {
		return err
	}
	for i, a := range attempts {
		if i > 0 {
			// The path of the folder is part of the lines, and of what they built.
			if err := os.Rename(s.scratch, s.scratch+"."+strconv.Itoa(i)); err != nil {
				return err
			}
			if err := copyFolder(ctx, snapshot, s.scratch); err != nil {
				return err
			}
		}
		own := s.shell.Fork()
		s.runLines(ctx, own, start, len(s.uses), []*attempt{a})
		own.KillLeftovers()
	}
	return nil
}

func copyFolder(ctx context.Context, from, to string) error {
	if err := host.CopyFolder(ctx, from, to); err != nil && ctx.Err() == nil {
		return fmt.Errorf("cannot copy the scratch folder for the next device: %w", err)
	}
	return nil
}

// removeScratch removes a scratch folder with the copies that takeTurns made of it.
func removeScratch(scratch string) {
	folders := []string{scratch, scratch + ".shared"}
	for i := 1; exists(scratch + "." + strconv.Itoa(i)); i++ {
		folders = append(folders, scratch+"."+strconv.Itoa(i))
	}
	for _, folder := range folders {
		_ = os.RemoveAll(folder)
	}
}
