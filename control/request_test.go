package control_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/interlock/interlock/control"
	"github.com/interlock/interlock/locales"
)

func withArgs(args string) string {
	return `{"operation":"thing/dangerous","confirm":true,"args":` + args + `}`
}

// badRequests maps each to a part of the message that refuses it.
var badRequests = map[string]string{
	withArgs(`{}`):                             "name is required",
	withArgs(`null`):                           "name is required",
	withArgs(`{"name":" \n"}`):                 "name is required",
	withArgs(`{"name":null}`):                  "must be a string",
	withArgs(`{"name":7}`):                     "must be a string",
	withArgs(`{"name":"12345678901"}`):         "longer than 10",
	withArgs(`{"Name":"a"}`):                   `"Name" is not known`,
	withArgs(`{"name":"a","pad":"\n\n"}`):      `"pad" is not known`,
	withArgs(`{"name":"a","confirm":true}`):    `"confirm" is not known`,
	withArgs(`{"name":"a","name":"b"}`):        "repeats a key",
	withArgs(`{"name":"a","n\u0061me":"b"}`):   "repeats a key",
	withArgs(`{"name":"a","mode":"Full"}`):     "The choices are plain, full, protective",
	withArgs(`{"name":"a","mode":""}`):         "The choices are",
	withArgs(`{"name":"a","count":-1}`):        "whole number",
	withArgs(`{"name":"a","count":1.5}`):       "whole number",
	withArgs(`{"name":"a","count":1e400}`):     "whole number",
	withArgs(`{"name":"a","count":-2.0}`):      "whole number",
	withArgs(`{"name":"a","count":1e1}`):       "more than 9",
	withArgs(`{"name":"a","count":"1"}`):       "whole number",
	withArgs(`{"name":"a","count":10}`):        "more than 9",
	withArgs(`{"name":"a","force":"true"}`):    "true or false",
	withArgs(`["a"]`):                          "one JSON object",
	withArgs("{\"name\":\"\xff\"}"):            "valid UTF-8",
	withArgs(`{"name":"\ud800"}`):              "valid UTF-8",
	withArgs(`{"name":"a"},"plugin":"other"`):  `"plugin" is not known`,
	withArgs(`{"name":"a"},"confirm":true`):    "repeats a key",
	withArgs(`{"name":"a"},"operation":"a/b"`): "repeats a key",
	confirmed + confirmed:                      "one JSON object",
	`{"operation":7}`:                          "operation must be a string",
	`null`:                                     "operation must be a string",
	``:                                         "operation must be a string",
}

func TestBadRequestsAreRefusedUnasked(t *testing.T) {
	check := func(body, want string) {
		r := newRig(allow)
		_, err := r.Invoke(t.Context(), plugin, control.ParseRequest([]byte(body)))
		if control.CodeOf(err) != control.InvalidParams || !strings.Contains(err.Error(), want) || len(r.events) != 1 {
			t.Errorf("%.80s: %v, with events %v; want %q", body, err, r.events, want)
		} else if text := locales.TextOf(err); text["zh"] == text["en"] || len(err.Error()) > 200 {
			t.Errorf("%.80s: the message is long or untranslated: %v", body, text)
		}
	}
	for body, want := range badRequests {
		check(body, want)
	}
	check(withArgs(strings.Repeat("[", 100_000)), "one JSON object")
	check(withArgs(`{"`+strings.Repeat("k", 100_000)+`":1}`), "is not known")
	check(confirmed+strings.Repeat(" ", control.MaxRequestBytes), "larger than 2 MiB")
}

func TestRequestsAtTheLimitsPass(t *testing.T) {
	for _, body := range []string{
		withArgs(`{"name":"一二三四五六七八九十","count":9,"force":true}`),
		confirmed + strings.Repeat(" ", control.MaxRequestBytes-len(confirmed)),
	} {
		if code := newRig(allow).call(t.Context(), plugin, body); code != "" {
			t.Errorf("%.100s: %s", body, code)
		}
	}
}

func TestToolCallsHaveConfirmBesideTheArguments(t *testing.T) {
	for arguments, want := range map[string]control.Code{
		`{"name":"a","confirm":true}`:                 "",
		`{"name":"a","confirm":"true"}`:               control.ConfirmationRequired,
		`{"name":"a"}`:                                control.ConfirmationRequired,
		`{"name":"a","confirm":false,"confirm":true}`: control.InvalidParams,
		``: control.InvalidParams,
	} {
		_, err := newRig(nil).Invoke(t.Context(), control.MCP, control.ParseToolCall("thing/dangerous", []byte(arguments)))
		if control.CodeOf(err) != want {
			t.Errorf("%s: %v, want %q", arguments, err, want)
		}
	}
}

// Whatever runs must mean the same to encoding/json, a second and laxer reader.
func FuzzRequest(f *testing.F) {
	for body := range badRequests {
		f.Add(body)
	}
	for _, body := range []string{readCall, confirmed, protective, withArgs(`{"name":"é","count":3,"force":true}`)} {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		r := newRig(allow)
		code := r.call(t.Context(), plugin, body)
		if last := r.entries[len(r.entries)-1]; code == control.Internal || last.Operation != "unknown" && !strings.HasPrefix(last.Operation, "thing/") {
			t.Fatalf("code %q, audit %+v", code, last)
		}
		if code != "" {
			return
		}
		var other struct {
			Operation string
			Args      thingArgs
			Confirm   json.RawMessage
		}
		if err := json.Unmarshal([]byte(body), &other); err != nil || other.Args != r.ran[0] || utf8.RuneCountInString(other.Args.Name) > 10 {
			t.Fatalf("ran %+v, but the body says %+v (%v)", r.ran, other, err)
		}
		if other.Operation == "thing/dangerous" && (string(other.Confirm) != "true" || r.count("ask") != 1) {
			t.Fatalf("a dangerous call ran, with events %v", r.events)
		}
	})
}
