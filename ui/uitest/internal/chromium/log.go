//go:build !js

package chromium

import (
	"encoding/json"
	"strings"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

func (t *tab) record(event any) {
	switch e := event.(type) {
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" || e.Type == "warning" || e.Type == "assert" {
			t.recorder.Problem(describe(e.Args...))
		}
	case *runtime.EventExceptionThrown:
		t.recorder.Problem(e.ExceptionDetails.Text + " " + describe(e.ExceptionDetails.Exception))
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" || e.Entry.Level == "warning" {
			t.recorder.Problem(strings.TrimSpace(e.Entry.Text + " " + e.Entry.URL))
		}
	case *page.EventJavascriptDialogOpening:
		t.recorder.Problem("the page opened a browser dialog: " + e.Message)
		go func() { _ = t.call("Page.handleJavaScriptDialog", params{"accept": false}, nil) }()
	case *network.EventRequestWillBeSent:
		t.recorder.Request(e.Request.URL)
	case *network.EventWebSocketCreated:
		t.recorder.Request(e.URL)
	case *network.EventWebSocketFrameSent:
		t.recorder.Sent(string(e.Response.PayloadData))
	case *runtime.EventExecutionContextsCleared, *runtime.EventExecutionContextDestroyed:
		t.nextDocument()
	case *runtime.EventBindingCalled:
		if e.Name != flushBinding {
			return
		}
		select {
		case t.flushed <- struct{}{}:
		default:
		}
	}
}

// Log sends a marker through the event stream and waits for it, so that nothing
// the page has already done is missing.
func (t *tab) Log() (driver.Log, error) {
	var result evaluation
	err := t.call("Runtime.evaluate", params{"expression": flushBinding + `("")`}, &result)
	if err == nil && result.err() == nil {
		select {
		case <-t.flushed:
		case <-t.ctx.Done():
		}
	}
	return t.recorder.Snapshot(), nil
}

const flushBinding = "uitestFlush"

func describe(values ...*runtime.RemoteObject) string {
	var words []string
	for _, value := range values {
		if value == nil {
			continue
		}
		word := value.Description
		if word == "" && json.Unmarshal(value.Value, &word) != nil {
			word = string(value.Value)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}
