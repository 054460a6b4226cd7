//go:build !js

package uitest_test

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/interlock/interlock/ui/uitest"
)

var browserName = flag.String("browser", "chromium", "the browser for tests on the host: chromium or firefox")

func newBrowser(t testing.TB, options ...uitest.Option) *uitest.Browser {
	if *browserName == "firefox" {
		options = append(options, uitest.Firefox())
	}
	return uitest.NewBrowser(t, options...)
}

// serve serves one page, and a socket that takes any message.
func serve(t *testing.T, body string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/socket" {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = fmt.Fprint(w, `<!doctype html><html lang="en"><title>Page</title><link rel="icon" href="data:,">`, body)
			return
		}
		for socket, err := websocket.Accept(w, r, nil); err == nil; {
			_, _, err = socket.Read(r.Context())
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestPageTakesInput(t *testing.T) {
	page := newBrowser(t).Open(serve(t, `<script>seen = []</script>
		<button onclick="seen.push(event.detail)" onkeydown="seen.push(event.key + event.repeat)">Count clicks</button>
		<label>Name <input></label><dialog aria-label="Box"><button>Inside</button></dialog>`))
	button := page.Button("Count*")
	button.Click()
	button.Click()
	button.DoubleClick()
	button.Burst(3)
	page.Hold("ArrowDown", 1)
	if got, want := page.Eval("seen.join()").String(), "1,1,1,2,1,2,3,ArrowDownfalse,ArrowDowntrue"; got != want {
		t.Errorf("the button saw %s, want %s", got, want)
	}
	name := page.Role("textbox", "Name")
	name.Fill("old")
	page.Press("Control+a")
	page.Type("Zoë 李")
	name.ExpectValue("Zoë 李").ExpectFocused()

	page.CSS("dialog").Eval("el => el.showModal()")
	page.Role("dialog", "B*").Button("Inside").ExpectFocused()
	button.ExpectAbsent()
	if tree := page.Tree(); !strings.Contains(tree, `button "Inside"`) {
		t.Errorf("tree:\n%s", tree)
	}
	page.Press("Escape")
	name.ExpectFocused()
}

func TestPagesShareTheirBrowsersStorageAndLanguages(t *testing.T) {
	url := serve(t, `<input aria-label="Field" autofocus>`)
	browser := newBrowser(t, uitest.Languages("fr", "zh"))
	first, second := browser.Open(url), browser.Open(url)
	first.Eval(`localStorage.kept = "yes"`)
	second.WaitFor(`localStorage.kept === "yes" && navigator.languages.join() === "fr,zh"`)
	for _, page := range []*uitest.Page{first, second} {
		page.Role("textbox").Type("x")
		page.Role("textbox").ExpectValue("x").ExpectFocused()
	}
	newBrowser(t).Open(url).WaitFor(`localStorage.kept === undefined && navigator.language === "en-US"`)
}

func TestPageReachesIntoAFrameOfAnotherOrigin(t *testing.T) {
	inner := serve(t, `<p style="height: 60px"></p><button onclick="this.textContent = 'Done'">Go</button>`)
	page := newBrowser(t).Open(serve(t, `<iframe title="panel" style="margin: 90px; border-width: 30px" src="`+inner+`"></iframe>`))
	frame := page.Frame("panel")
	frame.Button("Go").Click()
	frame.Text("Done").ExpectVisible()
	if got := frame.Eval("location.origin").String(); got != inner {
		t.Errorf("the script ran in %s, want %s", got, inner)
	}
	if !slices.Contains(page.Requests(), inner+"/") {
		t.Errorf("requests = %q", page.Requests())
	}
}

func TestPageRecordsWhatItSendsAcrossNavigations(t *testing.T) {
	url := serve(t, `<script>
		const socket = new WebSocket("/socket");
		socket.onopen = () => { socket.send(location.pathname); document.title = location.pathname };
		addEventListener("pagehide", () => socket.close());
	</script>`)
	page := newBrowser(t).NewPage()
	for _, path := range []string{"/one", "/two"} {
		page.Goto(url + path)
		page.WaitFor("path => document.title === path", path)
	}
	page.Reload()
	page.WaitFor(`document.title === "/two"`)
	if got, want := page.Sent(), []string{"/one", "/two", "/two"}; !slices.Equal(got, want) {
		t.Errorf("sent %q, want %q", got, want)
	}
	page.Back()
	page.WaitFor(`location.pathname === "/one"`)

	page.AllowProblems("*on purpose*")
	page.Eval(`console.error("on purpose")`)
	if len(page.Problems()) != 1 {
		t.Errorf("problems = %q", page.Problems())
	}
}

func TestAReroutedPageKeepsItsOrigin(t *testing.T) {
	asked, served := serve(t, "asked"), serve(t, "served")
	port := func(url string) int {
		return int(netip.MustParseAddrPort(strings.Trim(strings.TrimPrefix(url, "http:"), "/")).Port())
	}
	page := uitest.NewBrowser(t, uitest.Reroute(map[int]int{port(asked): port(served)})).Open(asked)
	page.CSS("body").ExpectText("served")
	page.WaitFor(`location.port === "` + strconv.Itoa(port(asked)) + `"`)
}

func TestPageHasAFakeMicrophoneAndGoesOffline(t *testing.T) {
	page := newBrowser(t, uitest.FakeMicrophone()).Open(serve(t, ""))
	page.WaitFor(`navigator.mediaDevices.getUserMedia({audio: true}).then(stream => stream.active)`)
	page.SetOffline(true)
	page.AllowProblems("*ERR_INTERNET_DISCONNECTED*")
	page.WaitFor(`fetch("/").then(() => false, () => true)`)
}
