//go:build !js

package runner

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
)

// Service answers a spec's JSON request with a value to encode as JSON.
type Service func(body []byte) (any, error)

func encodeReply(result any, err error) []byte {
	var reply []byte
	if err == nil {
		reply, err = json.Marshal(struct{ Result any }{result})
	}
	if err != nil {
		reply, _ = json.Marshal(struct{ Error string }{err.Error()}) // a string always encodes
	}
	return reply
}

// ServeHTTP answers run.js's uitestTell. It reports a failure in the body, since
// an error status would show in the page's console.
func (s Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var result any
	body, err := io.ReadAll(r.Body)
	if err == nil {
		result, err = s(body)
	}
	_, _ = w.Write(encodeReply(result, err)) // the page may be gone
}

// answerer answers run.js's uitestCall, whose request is a number, a path and a
// body. Every frame can call, so only one that knows the secret home is answered.
func answerer(home string, services map[string]Service) func(request string) (script string) {
	return func(request string) string {
		number, rest, _ := strings.Cut(request, " ")
		path, body, _ := strings.Cut(rest, " ")
		name, known := strings.CutPrefix(path, home)
		call, err := strconv.Atoi(number)
		if err != nil || !known || services[name] == nil {
			return ""
		}
		reply, _ := json.Marshal(string(encodeReply(services[name]([]byte(body))))) // a string always encodes
		return fmt.Sprintf("uitestAnswer(%d, %s)", call, reply)
	}
}
