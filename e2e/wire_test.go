//go:build !js

package e2e

import (
	"errors"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/interlock/interlock/internal/testkit/hosttest"
)

// request sends one request, with header names and values in turn.
func (h *host) request(method, url, body string, headers ...string) (status int, header http.Header, text string) {
	h.t.Helper()
	request, err := http.NewRequestWithContext(h.t.Context(), method, url, strings.NewReader(body))
	h.must(err)
	request.Close = true
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := (&http.Transport{ExpectContinueTimeout: hosttest.Patience}).RoundTrip(request)
	h.must(err)
	var data []byte
	if response.StatusCode != http.StatusSwitchingProtocols {
		data, err = io.ReadAll(response.Body)
	}
	h.must(errors.Join(err, response.Body.Close()))
	return response.StatusCode, response.Header, string(data)
}

func (h *host) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *host) release() string {
	h.t.Helper()
	_, _, page := h.request("GET", h.origin, "")
	return regexp.MustCompile(`data-release="(\w+)"`).FindStringSubmatch(page)[1]
}

// connect signs in over the socket, with no browser.
func (h *host) connect() *hosttest.Tab {
	h.t.Helper()
	return hosttest.Open(h.t, h.link, h.release())
}

// callTool posts a tool call to the MCP endpoint.
func (h *host) callTool(secret, name, arguments string, headers ...string) (status int, text string) {
	h.t.Helper()
	body := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + name + `","arguments":` + arguments + `}}`
	status, _, text = h.request("POST", h.origin+"/mcp", body, append(headers,
		"Authorization", "Bearer "+secret, "Content-Type", "application/json", "Accept", "application/json, text/event-stream")...)
	return status, text
}
