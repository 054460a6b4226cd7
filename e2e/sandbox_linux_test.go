package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
)

// fetch asks the sandbox's proxy for a page, with nothing but bash.
func fetch(url string) string {
	return fmt.Sprintf(`(exec 3<>/dev/tcp/$(echo ${HTTP_PROXY#http://} | tr : /); printf 'GET %s/ HTTP/1.0\r\n\r\n' >&3; tail -n 1 <&3)`, url)
}

func TestAHostIsReachedOnlyAfterAnAnswerAndTheConsoleNever(t *testing.T) {
	parallel(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "served") }))
	defer server.Close()
	h := startHost(t)
	c := h.open()

	c.turn(fetch(h.origin))
	c.entries("output").ExpectText("*refused the connection*")
	c.entries("request").ExpectAbsent()

	c.begin(fetch(server.URL))
	c.entriesIn("request", "pending").Text("*" + strings.TrimPrefix(server.URL, "http://") + "*").ExpectVisible()
	c.ExpectAccessible()
	c.answerRequest(c.reject)
	c.finish()
	c.entries("output").Nth(1).ExpectText("*refused the connection*")

	c.begin(fetch(server.URL))
	c.answerRequest(c.approve)
	c.finish()
	c.turn(fetch(server.URL))
	c.entries("output").Nth(3).ExpectText("served")
	c.entries("request").ExpectCount(2)
	if log, _ := os.ReadFile(h.data + "/audit.jsonl"); !regexp.MustCompile(`(?s)"request":1,"answer":"reject".*"request":2,"answer":"approve"`).Match(log) {
		t.Errorf("the audit is %s", log)
	}

	c.createSession()
	c.begin(fetch(server.URL))
	c.answerRequest("Always in this project")
	answered := c.entriesIn("request", "approved")
	answered.CSS("summary").Click()
	answered.ExpectText("*every session of the project*")
	c.finish()
	c.createSession()
	c.turn(fetch(server.URL))
	c.entries("output").ExpectText("served")
}

func TestWhatIsPlantedAsTheHostDiesIsHeldAtTheNextStart(t *testing.T) {
	parallel(t)
	h := startHost(t)
	c := h.open()
	c.begin("echo started; sleep 600")
	c.entriesIn("output", "running").ExpectText("started*")
	h.kill()
	// A confined process dies with the host, so this stands for its last moment.
	if err := os.WriteFile(h.workspace+"/.envrc", []byte("use <b>node</b>"), 0o600); err != nil {
		t.Fatal(err)
	}

	h.start()
	h.expectFile(".envrc", false)
	c = h.open()
	c.entriesIn("request", "pending").Text("use <b>node</b>").ExpectVisible()
	c.ExpectAccessible()
	c.answerRequest(c.approve)
	c.entriesIn("request", "approved").ExpectVisible()
	h.expectFile(".envrc", true)
}
