package cause

import (
	"path"
	"slices"
)

// specialInputs are the words of the sub-cases that hold zeros, infinities, NaNs and the ends of a range.
var specialInputs = set{"special": true, "edges": true, "mixed": true}

func onlyAtSpecialInputs(test Test) bool {
	isOrdinary := func(name string) bool { return !specialInputs[word.FindString(path.Base(name))] }
	return len(test.Cases) > 0 && !slices.ContainsFunc(test.Cases, isOrdinary)
}

// refinedSymptoms adds to each test's symptom what sets it apart from others that have the same one.
func refinedSymptoms(tests []Test, places []place) []string {
	symptoms := make([]string, len(tests))
	for i, test := range tests {
		symptoms[i] = test.Symptom
	}
	// A function that is wrong for half at ordinary inputs, and for float only at special ones, has two defects.
	separateTypes(symptoms, places, func(i int) string {
		if onlyAtSpecialInputs(tests[i]) {
			return " at special inputs"
		}
		return ""
	})
	separateTypes(symptoms, places, func(i int) string { return bracketed(tests[i].Detail) })

	// A compiler's error is particular to the name that it quotes, unless that is just the test's own function.
	quoting := map[[2]string]set{}
	for i, test := range tests {
		if key := [2]string{test.Symptom, test.Detail}; test.Telling && test.Detail != "" {
			if quoting[key] == nil {
				quoting[key] = set{}
			}
			quoting[key][places[i].operation] = true
		}
	}
	for i, test := range tests {
		if len(quoting[[2]string{test.Symptom, test.Detail}]) > 1 {
			symptoms[i] += bracketed(test.Detail)
		}
	}
	return symptoms
}

// separateTypes appends the manner to the symptoms of an operation whose types fail in different manners.
func separateTypes(symptoms []string, places []place, manner func(test int) string) {
	groups := map[[2]string][]int{}
	for i, p := range places {
		if key := [2]string{p.operation, symptoms[i]}; symptoms[i] != "" && p.isOfOneType() {
			groups[key] = append(groups[key], i)
		}
	}
	for _, members := range groups {
		if slices.ContainsFunc(members, func(i int) bool { return manner(i) != manner(members[0]) }) {
			for _, i := range members {
				symptoms[i] += manner(i)
			}
		}
	}
}

func bracketed(words string) string {
	if words == "" {
		return ""
	}
	return " (" + words + ")"
}

// isOfOneType reports whether the test is the only one of its operation for its type.
func (p place) isOfOneType() bool { return p.typ != "" && p.size == "" && p.variant == "" }
