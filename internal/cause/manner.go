package cause

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/conformance/conformance/internal/text"
)

// specialInputs are the words of the sub-cases that hold zeros, infinities, NaNs and the ends of a range.
var specialInputs = set{"special": true, "edges": true, "mixed": true}

// subject is the word that says what a sub-case checks: "layer" in CL_FLOAT/normalised/layer-tie.
func subject(subCase string) string { return word.FindString(path.Base(subCase)) }

func onlyAtSpecialInputs(test Test) bool {
	isOrdinary := func(name string) bool { return !specialInputs[subject(name)] }
	return len(test.Cases) > 0 && !slices.ContainsFunc(test.Cases, isOrdinary)
}

// firstSubject falls back on the start of the sub-case's name, such as a format of printf.
func firstSubject(test Test) string {
	if len(test.Cases) == 0 {
		return ""
	}
	start, _, _ := strings.Cut(test.Cases[0], "/")
	return cmp.Or(subject(test.Cases[0]), strings.Trim(start, "0123456789x"))
}

// refinedSymptoms adds to each test's symptom what sets it apart from others that have the same one.
func refinedSymptoms(tests []Test, places []place) []string {
	symptoms := make([]string, len(tests))
	for i, test := range tests {
		symptoms[i] = test.Symptom
	}
	// separate adds the manner to the symptoms of an operation whose tests of some sort fail in different manners.
	separate := func(isOfSort func(place) bool, manner func(Test) string) {
		groups := map[[2]string][]int{}
		for i, p := range places {
			if key := [2]string{p.operation, symptoms[i]}; symptoms[i] != "" && !tests[i].Telling && isOfSort(p) {
				groups[key] = append(groups[key], i)
			}
		}
		for _, members := range groups {
			if slices.ContainsFunc(members, func(i int) bool { return manner(tests[i]) != manner(tests[members[0]]) }) {
				for _, i := range members {
					symptoms[i] += manner(tests[i])
				}
			}
		}
	}
	// A function that is wrong for half at ordinary inputs, and for float only at special ones, has two defects.
	separate(place.hasOnlyType, func(test Test) string {
		if onlyAtSpecialInputs(test) {
			return " at special inputs"
		}
		return ""
	})
	separate(place.hasOnlyType, func(test Test) string { return text.Bracketed(test.Detail) })
	separate(place.hasTypeAndVariant, func(test Test) string { return text.Bracketed(firstSubject(test)) })
	addSharedNames(symptoms, tests, places)
	return symptoms
}

// addSharedNames makes a compiler's error particular to the name that it quotes, unless that is just the test's own function.
func addSharedNames(symptoms []string, tests []Test, places []place) {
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
			symptoms[i] += text.Bracketed(test.Detail)
		}
	}
}
