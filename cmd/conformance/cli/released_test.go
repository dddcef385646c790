package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/conformance/conformance/reports"
)

// testdata/released holds files as the first release of format 1 wrote or read them, with shorter paths. Never edit them.
const releasedFolder = "testdata/released"

func TestReleasedFilesStillWork(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Files: []string{"testdata/released.txtar"}, Cmds: scriptCommands,
		Setup: func(env *testscript.Env) error { return os.CopyFS(env.WorkDir, os.DirFS(releasedFolder)) },
	})
}

func TestReleasedResultsOpenWhole(t *testing.T) {
	g := NewWithT(t)
	stored, err := os.ReadFile(filepath.Join(releasedFolder, "results.json"))
	g.Expect(err).To(Succeed())
	var want map[string]any
	g.Expect(json.Unmarshal(stored, &want)).To(Succeed())
	for _, name := range []string{"results.json", "results.journal"} {
		run, err := reports.Load(filepath.Join(releasedFolder, name))
		g.Expect(err).To(Succeed())
		var written strings.Builder
		g.Expect(reports.WriteJSON(&written, run)).To(Succeed())
		var got map[string]any
		g.Expect(json.Unmarshal([]byte(written.String()), &got)).To(Succeed())
		// A journal is begun before the run's length is known.
		got["seconds"] = want["seconds"]
		expectHolds(g, got, want, name)
	}
}

// expectHolds lets got have keys that want lacks, since a release may add some.
func expectHolds(g *WithT, got, want any, path string) {
	switch want := want.(type) {
	case map[string]any:
		for key, value := range want {
			g.Expect(got).To(HaveKey(key), path)
			expectHolds(g, got.(map[string]any)[key], value, path+"."+key)
		}
	case []any:
		g.Expect(got).To(HaveLen(len(want)), path)
		for i, value := range want {
			expectHolds(g, got.([]any)[i], value, path)
		}
	default:
		g.Expect(got).To(Equal(want), path)
	}
}
