package builtin

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/conformance/conformance/device"
	"github.com/conformance/conformance/suites"
)

// Users' expectation files name test ids, so none may vanish. Each file in testdata/ids is for one device and
// level. Its first line describes the device, and the others are the ids that have been released for it.
// With -update, today's ids are added to the files; none is ever taken out.
func TestNoReleasedIDHasVanished(t *testing.T) {
	paths, err := filepath.Glob("testdata/ids/*.txt.gz")
	NewWithT(t).Expect(paths, err).NotTo(BeEmpty())
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			g := NewWithT(t)
			description, released := readIDs(g, path)
			var info device.Info
			g.Expect(json.Unmarshal([]byte(description), &info)).To(Succeed())
			level := suites.Level(strings.TrimSuffix(path[strings.LastIndex(path, "-")+1:], ".txt.gz"))
			var today []string
			for _, suite := range Suites {
				for _, test := range suite.TestsOn(&info, level) {
					today = append(today, test.ID)
				}
			}
			slices.Sort(today)
			vanished := slices.DeleteFunc(released, func(id string) bool {
				_, found := slices.BinarySearch(today, id)
				return found
			})
			g.Expect(vanished).To(BeEmpty())
			if *update {
				writeIDs(g, path, description, today)
			}
		})
	}
}

func readIDs(g *WithT, path string) (description string, ids []string) {
	file, err := os.Open(path)
	g.Expect(err).To(Succeed())
	defer func() { g.Expect(file.Close()).To(Succeed()) }()
	reader, err := gzip.NewReader(file)
	g.Expect(err).To(Succeed())
	content, err := io.ReadAll(reader)
	g.Expect(err).To(Succeed())
	lines := strings.Split(strings.TrimSpace(string(content)), "\n")
	return lines[0], lines[1:]
}

func writeIDs(g *WithT, path, description string, ids []string) {
	file, err := os.Create(path)
	g.Expect(err).To(Succeed())
	writer, err := gzip.NewWriterLevel(file, gzip.BestCompression)
	g.Expect(err).To(Succeed())
	g.Expect(fmt.Fprintf(writer, "%s\n%s\n", description, strings.Join(ids, "\n"))).Error().To(Succeed())
	g.Expect(writer.Close()).To(Succeed())
	g.Expect(file.Close()).To(Succeed())
}
