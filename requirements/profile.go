package requirements

import (
	"slices"
	"strconv"

	"gopkg.in/yaml.v3"

	"github.com/conformance/conformance/internal/text"
	"github.com/conformance/conformance/internal/yamlfile"
)

const maxProfileBytes = 256 << 10

// Profile is what an application needs of a device.
type Profile struct {
	// Claims are features, and Limits gives the least value of each limit.
	Claims []string
	Limits map[string]int64
}

// LoadProfile reads a profile, whose limits must be among those named.
func LoadProfile(path string, limits []string) (*Profile, error) {
	content, err := text.ReadFile(path, maxProfileBytes)
	if err != nil {
		return nil, err
	}
	f, err := yamlfile.Parse(path, content)
	if err != nil {
		return nil, err
	}
	// A bare list is a list of claims.
	fields := map[string]*yaml.Node{"claims": f.Root()}
	if f.Root().Kind != yaml.SequenceNode {
		fields = f.Fields(f.Root(), "format", "name", "claims", "limits")
	}
	if format := fields["format"]; format != nil && format.Value != expectationFormat {
		f.Fail(format, "the file has format %q, and this release reads format %s", format.Value, expectationFormat)
	}
	f.RefuseUnquotedNot(f.Root())
	p := &Profile{Limits: map[string]int64{}}
	if claims := fields["claims"]; claims != nil {
		p.readClaims(f, claims, limits)
	}
	if given := fields["limits"]; given != nil {
		p.readLimits(f, given, limits)
	}
	if len(p.Claims)+len(p.Limits) == 0 {
		f.Fail(f.Root(), "the profile needs nothing; list features under claims")
	}
	return p, f.Err
}

func (p *Profile) readClaims(f *yamlfile.File, node *yaml.Node, limits []string) {
	for _, item := range f.Items("claims", node) {
		name := canonical(f.Text("a claim", item))
		if err := Builtin().check(name); err != nil && !slices.Contains(limits, name) {
			f.Fail(item, "%w", err)
		}
		p.Claims = append(p.Claims, name)
	}
}

func (p *Profile) readLimits(f *yamlfile.File, node *yaml.Node, limits []string) {
	for name, value := range f.Fields(node, limits...) {
		least, err := strconv.ParseInt(f.Text(name, value), 10, 64)
		if err != nil || least < 1 {
			f.Fail(value, "%s must be a whole number above 0, with no unit", name)
		}
		p.Limits[name] = least
	}
}
