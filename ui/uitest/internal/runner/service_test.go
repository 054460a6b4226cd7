//go:build !js

package runner

import "testing"

func TestOnlyACallThatKnowsTheHomeIsAnswered(t *testing.T) {
	answer := answerer("/secret/", map[string]Service{"echo": func(body []byte) (any, error) { return string(body), nil }})
	for request, want := range map[string]string{
		"7 /secret/echo a b":     `uitestAnswer(7, "{\"Result\":\"a b\"}")`,
		"7 echo a":               "",
		"7 /guess/echo a":        "",
		"7 /secret/other a":      "",
		"alert() /secret/echo a": "",
		"":                       "",
	} {
		if got := answer(request); got != want {
			t.Errorf("%q was answered with %q, want %q", request, got, want)
		}
	}
}
