package text

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestCommandsForWindows(t *testing.T) {
	g := NewWithT(t)
	g.Expect(powerShellLine(nil, []string{`.\conformance.exe`, "run", "--seed", "7", "--filter", `^a/b$`, "a,b", "-x.y", "--", ""})).
		To(Equal(`.\conformance.exe run --seed 7 --filter '^a/b$' 'a,b' '-x.y' '--' ''`))
	g.Expect(powerShellLine([]string{"A=it's;$x"}, []string{`C:\Program Files\c.exe`, "it’s"})).
		To(Equal(`$env:A='it''s;$x'; & 'C:\Program Files\c.exe' 'it’’s'`))
	g.Expect(BatchWords(`-DA=1`, `C:\a b\`, `-DS="x&y"`, "50%", "")).To(Equal(`-DA=1 "C:\a b\\" "-DS=""x&y""" 50%% ""`))
}
