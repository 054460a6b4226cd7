//go:build !js

package uitest_test

import (
	"slices"
	"testing"

	"github.com/interlock/interlock/ui/uitest"
)

// The gate's tests check that things do not happen. These show that in WebKit the
// gestures are real, and that what they could cause would be seen.
func newWebKit(t *testing.T, options ...uitest.Option) *uitest.Browser {
	if *browserName != "webkit" {
		t.Skip("make test-webkit runs this")
	}
	return uitest.NewBrowser(t, append(options, uitest.WebKit())...)
}

func TestWebKitCountsClicksAndRepeatsKeys(t *testing.T) {
	page := newWebKit(t).Open(serve(t, `<script>seen = []; see = what => seen.push(event.isTrusted && what)</script>
		<button onclick="see(event.detail)" onkeydown="see(event.repeat ? 'again' : 'down')" onkeyup="see('up')">Count</button>`))
	button := page.Button("Count")
	button.Click()
	button.Click()
	button.DoubleClick()
	button.TripleClick()
	page.Hold("ArrowDown", 2)
	page.Press("ArrowDown")
	if got, want := page.Eval("seen.join()").String(), "1,1,1,2,1,2,3,down,again,again,up,down,up"; got != want {
		t.Errorf("the button saw %s, want %s", got, want)
	}
	if got := page.Eval("[innerWidth, innerHeight].join()").String(); got != "1280,800" {
		t.Errorf("the viewport is %s", got)
	}
}

func TestWebKitFindsOnlyWhatAReaderWould(t *testing.T) {
	inner := serve(t, `<button onclick="this.textContent = 'Done'">Go</button>`)
	page := newWebKit(t, uitest.Languages("zh-CN")).Open(serve(t, `<iframe title="panel" src="`+inner+`"></iframe>
		<button>Shown</button><button hidden>No</button><p aria-hidden="true"><button>No</button></p><button role="tab">No</button>
		<dialog id="upper"><button>Upper</button></dialog><dialog id="lower"><button>Lower</button></dialog>`))
	page.Frame("panel").Button("Go").Click()
	page.Frame("panel").Button("Done").ExpectVisible()
	page.Role("button").ExpectText("Shown")
	page.Eval("() => { lower.showModal(); upper.showModal() }")
	page.Role("button").ExpectText("Upper")
	page.WaitFor(`navigator.language === "zh-CN"`)
}

func TestWebKitRecordsWhatAPageDoes(t *testing.T) {
	url := serve(t, `<script>
		const socket = new WebSocket("/socket");
		socket.onopen = () => socket.send("hello");
	</script>`)
	page := newWebKit(t).Open(url)
	page.AllowProblems("*on purpose*")
	page.Wait("a message", func() bool { return slices.Equal(page.Sent(), []string{"hello"}) })
	page.Eval(`console.error("on purpose")`)
	page.Reload()
	page.Wait("another", func() bool { return len(page.Sent()) == 2 })
	if problems := page.Problems(); len(problems) != 1 {
		t.Errorf("problems = %q", problems)
	}
	if requests := page.Requests(); !slices.Contains(requests, url+"/") || !slices.Contains(requests, "ws"+url[len("http"):]+"/socket") {
		t.Errorf("requests = %q", requests)
	}
}
