package host

import (
	"bufio"
	"io"
	"os/exec"
	"testing"
)

func TestKillEndsBackgroundProcesses(t *testing.T) {
	command := exec.Command("sh", "-c", "sleep 999 & echo started; wait")
	stdout, err := command.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	group, err := Start(command)
	if err != nil {
		t.Fatal(err)
	}
	reader := bufio.NewReader(stdout)
	if _, err := reader.ReadString('\n'); err != nil || group.Release() {
		t.Fatalf("a live group was released, or did not start: %v", err)
	}
	group.Kill()
	// The pipe ends only when sleep, which shares it, is gone.
	if _, err := io.ReadAll(reader); err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); err == nil {
		t.Fatal("the shell ended by itself")
	}
}
