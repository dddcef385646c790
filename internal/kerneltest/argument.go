package kerneltest

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/conformance/conformance/internal/number"
)

var typeNames = map[string]number.Type{
	"char": number.Int8, "uchar": number.Uint8, "short": number.Int16, "ushort": number.Uint16,
	"int": number.Int32, "uint": number.Uint32, "long": number.Int64, "ulong": number.Uint64,
	"half": number.Half, "float": number.Float, "double": number.Double,
}

// properties lists what an image and a sampler must state, with the legal words. Nil stands for a size.
var properties = map[Kind]map[string][]string{
	Image: {
		"image_type": {"2D"}, "image_width": nil, "image_height": nil,
		"image_channel_order": strings.Fields("R RX A INTENSITY LUMINANCE RG RGX RA RGB RGBX RGBA ARGB BGRA"),
		"image_channel_data_type": strings.Fields(`SNORM_INT8 SNORM_INT16 UNORM_INT8 UNORM_INT16 UNORM_SHORT_565 UNORM_SHORT_555
			UNORM_INT_101010 SIGNED_INT8 SIGNED_INT16 SIGNED_INT32 UNSIGNED_INT8 UNSIGNED_INT16 UNSIGNED_INT32 HALF_FLOAT FLOAT`),
	},
	Sampler: {
		"normalized_coords": {"0", "1", "FALSE", "TRUE"},
		"addressing_mode":   strings.Fields("NONE CLAMP_TO_EDGE CLAMP REPEAT MIRRORED_REPEAT"),
		"filter_mode":       {"NEAREST", "LINEAR"},
	},
}

func (d *draft) addArgument(line int, value string, isOutput bool) error {
	fields := strings.Fields(value)
	index, err := wholeNumber(0, MaxArguments-1)(fields[0])
	if err != nil {
		return fmt.Errorf("the argument's index: %w", err)
	}
	data := &Data{Line: line}
	if err := data.read(fields[1:]); err != nil {
		return err
	}
	for len(d.Arguments) <= index {
		d.Arguments = append(d.Arguments, Argument{})
	}
	side, other := &d.Arguments[index].In, d.Arguments[index].Out
	if isOutput {
		side, other = &d.Arguments[index].Out, d.Arguments[index].In
	}
	switch {
	case *side != nil:
		return fmt.Errorf("argument %d is given twice", index)
	case other != nil && (other.Kind != data.Kind || other.Size() != data.Size() || other.IsNull || data.IsNull):
		return fmt.Errorf("the input and the output of argument %d differ in kind or size", index)
	case isOutput && (data.Kind == Value || data.Values == nil):
		return errors.New("an output is a buffer or an image, with its values")
	case !isOutput && (data.Tolerance != Tolerance{} || slices.Contains(data.Values, Number{IsAny: true})):
		return errors.New("only an output can have a tolerance, or the value any")
	}
	*side = data
	return nil
}

var typeWord = regexp.MustCompile(`^([a-z]+)([1-9]\d{0,3})?(?:\[(\d+)\])?$`)

func (d *Data) read(fields []string) error {
	d.Kind, d.Width, d.Length = Value, 1, 1
	if len(fields) > 0 && slices.Contains([]Kind{Buffer, Image, Sampler}, Kind(fields[0])) {
		d.Kind, fields = Kind(fields[0]), fields[1:]
	}
	fields, err := d.takeProperties(fields)
	if err != nil {
		return err
	}
	if d.Kind == Sampler && len(fields) == 0 {
		d.Type, d.Length = number.Uint8, 0
		return nil
	}
	if d.Kind == Sampler || len(fields) < 2 {
		return errors.New("expected an index, a type and values, as in 0 buffer int[2] 5 6")
	}
	if err := d.readType(fields[0]); err != nil {
		return err
	}
	if fields, err = d.takeTolerance(fields[1:]); err != nil {
		return err
	}
	return d.readValues(fields)
}

func (d *Data) takeProperties(fields []string) (rest []string, err error) {
	wanted := properties[d.Kind]
	if wanted == nil {
		return fields, nil
	}
	d.Properties = map[string]string{}
	for i := 0; i < len(fields); i++ {
		name := fields[i]
		legal, isProperty := wanted[name]
		if !isProperty || i+1 == len(fields) {
			rest = append(rest, name)
			continue
		}
		i++
		value := strings.ToUpper(fields[i])
		if legal == nil {
			size, err := wholeNumber(1, 1<<20)(value)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
			value, d.Length = strconv.Itoa(size), min(d.Length*size, MaxLaunchBytes+1)
		} else if !slices.Contains(legal, value) {
			return nil, fmt.Errorf("%s is one of %s, and not %.40q", name, strings.Join(legal, ", "), fields[i])
		}
		if d.Properties[name] != "" {
			return nil, fmt.Errorf("%s is given twice", name)
		}
		d.Properties[name] = value
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if d.Properties[name] == "" {
			return nil, fmt.Errorf("the %s has no %s", d.Kind, name)
		}
	}
	return rest, nil
}

func (d *Data) readType(word string) (err error) {
	parts := typeWord.FindStringSubmatch(word)
	if parts == nil || (parts[3] != "") != (d.Kind == Buffer) {
		return fmt.Errorf("%.40q is no type here; write int or float4 for a value, and buffer int[8] for a buffer", word)
	}
	var known bool
	if d.Type, known = typeNames[parts[1]]; !known {
		return fmt.Errorf("there is no type %.40q", parts[1])
	}
	if parts[2] != "" {
		d.Width, _ = strconv.Atoi(parts[2])
	}
	if d.Kind == Buffer {
		d.Length, err = wholeNumber(1, MaxLaunchBytes)(strings.TrimLeft(parts[3], "0"))
	}
	if err != nil {
		return fmt.Errorf("the buffer's length: %w", err)
	}
	if d.Kind == Image && d.Size() != d.Length*d.pixelSize() {
		return fmt.Errorf("a pixel of this format has %d bytes, and %s has %d", d.pixelSize(), word, d.Size()/d.Length)
	}
	return nil
}

// pixelSize is in bytes.
func (d *Data) pixelSize() int {
	order, channelType := d.Properties["image_channel_order"], d.Properties["image_channel_data_type"]
	channels := len(order)
	if order == "INTENSITY" || order == "LUMINANCE" {
		channels = 1
	}
	switch {
	case strings.Contains(channelType, "SHORT"):
		return 2
	case strings.HasSuffix(channelType, "101010"):
		return 4
	case strings.HasSuffix(channelType, "8"):
		return channels
	case strings.HasSuffix(channelType, "16"), channelType == "HALF_FLOAT":
		return 2 * channels
	default:
		return 4 * channels
	}
}

func (d *Data) takeTolerance(fields []string) ([]string, error) {
	at := slices.Index(fields, "tolerance")
	if at < 0 {
		return fields, nil
	}
	given := fields[at+1:]
	if d.Tolerance.InULP = len(given) == 2 && given[1] == "ulp"; d.Tolerance.InULP {
		given = given[:1]
	}
	var err error
	d.Tolerance.Amount, err = parseFloat(strings.Join(given, " "))
	if err != nil || d.Tolerance.Amount < 0 || math.IsNaN(d.Tolerance.Amount) {
		return nil, errors.New("expected a last part such as tolerance 0.1 or tolerance 4 ulp")
	}
	return fields[:at], nil
}

func (d *Data) readValues(fields []string) error {
	d.IsNull = len(fields) == 1 && isNull(fields[0]) && d.Kind != Image
	d.IsRandom = len(fields) == 1 && strings.EqualFold(fields[0], "RANDOM")
	if d.IsNull || d.IsRandom {
		return nil
	}
	if len(fields) > 1 && strings.EqualFold(fields[0], "repeat") {
		fields = fields[1:]
	} else if count := d.Length * d.Width; len(fields) != count {
		return fmt.Errorf("the type takes %d values, and there are %d", count, len(fields))
	}
	d.Values = make([]Number, len(fields))
	for i, field := range fields {
		var err error
		if d.Values[i], err = parseNumber(d.Type, field); err != nil {
			return fmt.Errorf("%.40q is no value of the type %s", field, typeName(d.Type))
		}
	}
	return nil
}

// parseNumber keeps the low bits of an integer that is too wide, as a C compiler does.
func parseNumber(typ number.Type, word string) (Number, error) {
	switch {
	case word == "any":
		return Number{IsAny: true}, nil
	case typ.IsFloat():
		value, err := parseFloat(word)
		return Number{Bits: typ.FromFloat(value)}, err
	case strings.HasPrefix(word, "-"):
		value, err := strconv.ParseInt(word, 0, 64)
		return Number{Bits: uint64(value) & typ.Mask()}, err
	default:
		bits, err := strconv.ParseUint(strings.TrimPrefix(word, "+"), 0, 64)
		return Number{Bits: bits & typ.Mask()}, err
	}
}

// parseFloat also takes what C's strtod takes and Go does not: a NaN with a sign, and hexadecimal with no exponent.
func parseFloat(word string) (float64, error) {
	word = strings.ToLower(word)
	switch {
	case word == "+nan":
		return math.NaN(), nil
	case word == "-nan":
		return math.Copysign(math.NaN(), -1), nil
	case strings.Contains(word, "0x") && !strings.Contains(word, "p"):
		word += "p0"
	}
	value, err := strconv.ParseFloat(word, 64)
	if errors.Is(err, strconv.ErrRange) {
		err = nil
	}
	return value, err
}

func typeName(typ number.Type) string {
	for name, named := range typeNames {
		if named == typ {
			return name
		}
	}
	return ""
}
