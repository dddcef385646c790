package reports

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/conformance/conformance/internal/featurelist"
	"github.com/conformance/conformance/internal/text"
)

// ClaimTable has a row for each claim and a column for each device.
type ClaimTable struct {
	Devices []string
	Rows    []ClaimRow
	claims  []*Claim
}

// ClaimRow is one claim. A cell is nil where the device does not make it.
type ClaimRow struct {
	Name  string
	Cells []*Claim
}

// NewClaimTable sets devices side by side. The sub-group sizes that no test tried share one row, since a device may list thousands.
func NewClaimTable(claims []*Claim) *ClaimTable {
	t := &ClaimTable{claims: claims}
	tested := map[string]bool{}
	for _, claim := range claims {
		if !slices.Contains(t.Devices, claim.Device) {
			t.Devices = append(t.Devices, claim.Device)
		}
		tested[claim.Name] = tested[claim.Name] || claim.Status != Untested
	}
	const otherSizes = "sg-N, for other sizes"
	cells := map[string][]*Claim{}
	for _, claim := range claims {
		name := claim.Name
		if _, isSize := featurelist.Size(name); isSize && !tested[name] {
			name = otherSizes
		}
		if cells[name] == nil {
			cells[name] = make([]*Claim, len(t.Devices))
		}
		cells[name][slices.Index(t.Devices, claim.Device)] = claim
	}
	for _, name := range slices.SortedFunc(maps.Keys(cells), compareClaims) {
		t.Rows = append(t.Rows, ClaimRow{name, cells[name]})
	}
	return t
}

func (c *Claim) cell() string {
	switch {
	case c == nil:
		return "-"
	case c.Value != 0:
		return fmt.Sprintf("%s (%d)", c.Status, c.Value)
	default:
		return string(c.Status)
	}
}

func (t *ClaimTable) writeRows(w io.Writer, name func(string) string, start, between, end string, afterHeading string) {
	words := []string{"claim"}
	for _, device := range t.Devices {
		words = append(words, name(device))
	}
	fmt.Fprint(w, start, strings.Join(words, between), end, afterHeading)
	for _, row := range t.Rows {
		words = []string{name(row.Name)}
		for _, claim := range row.Cells {
			words = append(words, claim.cell())
		}
		fmt.Fprint(w, start, strings.Join(words, between), end)
	}
}

func (t *ClaimTable) writeCauses(w io.Writer, name func(string) string, bullet, innerBullet string) {
	for _, claim := range t.claims {
		if claim.Status != Broken {
			continue
		}
		fmt.Fprintf(w, "\n%s%s is broken on %s, by %s:", bullet, name(claim.Name), name(claim.Device), text.Plural(claim.Failed, "failing test"))
		for _, cause := range claim.Causes {
			fmt.Fprintf(w, "\n%s%s", innerBullet, name(cause))
		}
	}
	fmt.Fprint(w, "\n\n")
	for _, device := range t.Devices {
		counts := map[Status]int{}
		for _, claim := range t.claims {
			if claim.Device == device {
				counts[claim.Status]++
			}
		}
		fmt.Fprintf(w, "%s%s: %d verified, %d broken, %d untested\n", bullet, name(device), counts[Verified], counts[Broken], counts[Untested])
	}
}

// WriteText writes the table for a terminal, and then the causes of the broken claims.
func (t *ClaimTable) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	t.writeRows(table, text.OneLine, "", "\t", "\n", "")
	_ = table.Flush() // The error stays in out.
	t.writeCauses(out, text.OneLine, "", "  ")
	return out.Flush()
}

// WriteMarkdown writes the same for a pull request.
func (t *ClaimTable) WriteMarkdown(w io.Writer) error {
	out := bufio.NewWriter(w)
	inCell := func(name string) string { return strings.ReplaceAll(text.CodeSpan(name), "|", `\|`) }
	t.writeRows(out, inCell, "| ", " | ", " |\n", strings.Repeat("|---", 1+len(t.Devices))+"|\n")
	t.writeCauses(out, text.CodeSpan, "- ", "  - ")
	return out.Flush()
}

// WriteClaimsJSON writes every claim, one to a line.
func WriteClaimsJSON(w io.Writer, claims []*Claim) error {
	out := &jsonWriter{out: bufio.NewWriter(w)}
	fmt.Fprintf(out.out, `{"format": %d`, Format)
	out.list("claims", len(claims), func(i int) any { return claims[i] })
	return out.finish(about{Run: &Run{}})
}
