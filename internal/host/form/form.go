//go:build !js

// Package form checks the user's answers to an agent's question.
package form

//go:generate go run github.com/interlock/interlock/locales/generate

import (
	"cmp"
	"math"
	"net/mail"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/interlock/interlock/transcript"
)

// exactIntegers is the size up to which every reader of JSON keeps an integer exact.
const exactIntegers = 1<<53 - 1

// Fill returns the fields with the answers as their Values. Its error names the
// first field that they do not fit.
func Fill(fields []transcript.Field, answers transcript.Answers) ([]transcript.Field, error) {
	fields = slices.Clone(fields)
	for i := range fields {
		f := &fields[i]
		f.Values = nil
		for _, value := range answers[f.Name] {
			value, err := read(*f, value)
			if err != nil {
				return nil, err
			}
			if value != "" || offered(*f, value) {
				f.Values = append(f.Values, value)
			}
		}
		if err := checkCount(*f); err != nil {
			return nil, err
		}
	}
	// Each field of a question with choices is often optional, yet one is meant to be answered.
	if !slices.ContainsFunc(fields, func(f transcript.Field) bool { return f.Values != nil }) &&
		slices.ContainsFunc(fields, func(f transcript.Field) bool { return f.Choices != nil }) {
		return nil, messages.Text("form.empty").Err()
	}
	return fields, nil
}

func offered(f transcript.Field, value string) bool {
	return slices.ContainsFunc(f.Choices, func(c transcript.Choice) bool { return c.Value == value })
}

// read returns a value as the agent is to get it, or "" for a blank one.
func read(f transcript.Field, value string) (string, error) {
	if offered(f, value) {
		return value, nil
	}
	if value = strings.TrimSpace(value); value == "" {
		return "", nil
	}
	switch f.Type {
	case transcript.String:
		return value, checkText(f, value)
	case transcript.Number, transcript.Integer:
		return readNumber(f, value)
	case transcript.Boolean:
		if value == "true" || value == "false" {
			return value, nil
		}
	case transcript.OneOf, transcript.ManyOf:
		if f.Open {
			return value, nil
		}
	}
	return "", problem(f, "form.choice")
}

func readNumber(f transcript.Field, value string) (string, error) {
	// An input method may give full-width digits.
	n, err := strconv.ParseFloat(width.Narrow.String(value), 64)
	switch {
	case err != nil || math.IsNaN(n) || math.IsInf(n, 0):
		return "", problem(f, "form.number")
	case f.Type == transcript.Integer && (n != math.Trunc(n) || math.Abs(n) > exactIntegers):
		return "", problem(f, "form.integer")
	}
	return spell(n), checkRange(f, n, "form.small", "form.large")
}

func checkText(f transcript.Field, value string) error {
	var err error
	switch f.Format {
	case "email":
		if address, _ := mail.ParseAddress(value); address == nil || address.Address != value {
			return problem(f, "form.email")
		}
	case "uri":
		if uri, _ := url.Parse(value); uri == nil || !uri.IsAbs() {
			return problem(f, "form.uri")
		}
	case "date":
		if _, err = time.Parse(time.DateOnly, value); err != nil {
			return problem(f, "form.date")
		}
	case "date-time":
		if _, err = time.Parse(time.RFC3339, value); err != nil {
			return problem(f, "form.dateTime")
		}
	}
	// One with syntax that only JavaScript has is left for the agent to check.
	if pattern, err := regexp.Compile(f.Pattern); err == nil && !pattern.MatchString(value) {
		return problem(f, "form.pattern", "Pattern", f.Pattern)
	}
	return checkRange(f, float64(utf8.RuneCountInString(value)), "form.short", "form.long")
}

func checkCount(f transcript.Field) error {
	switch count := len(f.Values); {
	case count == 0 && f.Required:
		return problem(f, "form.required")
	case count > 1 && f.Type != transcript.ManyOf, len(slices.Compact(slices.Sorted(slices.Values(f.Values)))) < count:
		return problem(f, "form.twice")
	case count > 0 && f.Type == transcript.ManyOf:
		return checkRange(f, float64(count), "form.few", "form.many")
	}
	return nil
}

func checkRange(f transcript.Field, n float64, below, above string) error {
	switch {
	case f.Min != nil && n < *f.Min:
		return problem(f, below, "Limit", spell(*f.Min))
	case f.Max != nil && n > *f.Max:
		return problem(f, above, "Limit", spell(*f.Max))
	}
	return nil
}

func spell(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func problem(f transcript.Field, id string, pairs ...string) error {
	return messages.Text(id, append(pairs, "Field", cmp.Or(f.Title, f.Name))...).Err()
}
