package printer

import "strings"

// fill puts a type and texts into a template, as they are.
func fill(template, typeName string, texts ...string) string {
	return expand(template, typeName, texts, false)
}

// apply puts a type and operands into a template, with parentheses where an operand needs them.
func apply(template, typeName string, operands ...string) string {
	return expand(template, typeName, operands, true)
}

func expand(template, typeName string, operands []string, protect bool) string {
	var text strings.Builder
	for i := 0; i < len(template); i++ {
		if template[i] != '$' {
			text.WriteByte(template[i])
			continue
		}
		before, after := template[:i], template[i+2:]
		i++
		if template[i] == 'T' {
			text.WriteString(typeName)
			continue
		}
		operand := operands[template[i]-'0']
		if protect && needsParentheses(before, operand, after) {
			operand = "(" + operand + ")"
		}
		text.WriteString(operand)
	}
	return text.String()
}

// needsParentheses does not go by precedence. Nested operators are always grouped, which also reads better.
func needsParentheses(before, operand, after string) bool {
	opens := strings.HasSuffix(before, "(") || strings.HasSuffix(before, ", ")
	closes := strings.HasPrefix(after, ")") || strings.HasPrefix(after, ",")
	switch {
	case opens && closes:
		return false
	case strings.HasPrefix(after, ".") && strings.ContainsAny(operand[:1], "(~!"):
		return true
	default:
		return operand[0] == '-' || hasOuterSpace(operand)
	}
}

// hasOuterSpace reports whether the text has a space outside all brackets, as that of a binary operator has.
func hasOuterSpace(text string) bool {
	depth := 0
	for _, c := range []byte(text) {
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case ' ':
			if depth == 0 {
				return true
			}
		}
	}
	return false
}
