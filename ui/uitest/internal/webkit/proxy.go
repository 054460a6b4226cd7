//go:build !js

package webkit

import (
	"context"
	"net"
	"net/http"
	"net/http/httputil"
	"slices"
	"strings"
	"sync"

	"github.com/coder/websocket"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

// proxy records the browser's traffic, for which classic WebDriver has no events. A
// request does not name its tab, so each open tab gets them all.
type proxy struct {
	mu        sync.Mutex
	recorders []*driver.Recorder
}

func (p *proxy) open(r *driver.Recorder) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.recorders = append(p.recorders, r)
}

func (p *proxy) close(r *driver.Recorder) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.recorders = slices.DeleteFunc(p.recorders, func(other *driver.Recorder) bool { return other == r })
}

func (p *proxy) record(add func(*driver.Recorder, string), text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, r := range p.recorders {
		add(r, text)
	}
}

// ServeHTTP passes on plain HTTP and WebSockets, to loopback only.
func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	url, socket := *r.URL, strings.EqualFold(r.Header.Get("Upgrade"), "websocket")
	if socket {
		url.Scheme = "ws"
	}
	p.record((*driver.Recorder).Request, url.String())
	switch host := url.Hostname(); {
	case r.Method == http.MethodConnect || !isLocalName(host) && !net.ParseIP(host).IsLoopback():
		hangUp(w, r, nil)
	case socket:
		p.relay(w, r, url.String())
	default:
		(&httputil.ReverseProxy{Rewrite: func(*httputil.ProxyRequest) {}, Transport: direct, ErrorHandler: hangUp}).ServeHTTP(w, r)
	}
}

// direct keeps no connection, which a server that restarts would leave dead.
var direct = &http.Transport{DisableKeepAlives: true, DisableCompression: true, DialContext: dial}

func isLocalName(host string) bool { return strings.HasSuffix("."+host, ".localhost") }

// dial takes every name under localhost for it, as RFC 6761 asks and not every resolver does.
func dial(ctx context.Context, network, address string) (net.Conn, error) {
	if host, port, _ := net.SplitHostPort(address); isLocalName(host) {
		address = net.JoinHostPort("localhost", port)
	}
	return new(net.Dialer).DialContext(ctx, network, address)
}

// hangUp gives the page a network error, as it would get with no proxy.
func hangUp(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }

func (p *proxy) relay(w http.ResponseWriter, r *http.Request, url string) {
	header := r.Header.Clone()
	header.Del("Sec-WebSocket-Extensions")
	header.Del("Sec-WebSocket-Protocol")
	protocols := strings.FieldsFunc(r.Header.Get("Sec-WebSocket-Protocol"), func(r rune) bool { return r == ',' || r == ' ' })
	server, _, err := websocket.Dial(r.Context(), url, &websocket.DialOptions{HTTPClient: &http.Client{Transport: direct}, HTTPHeader: header, Subprotocols: protocols}) //nolint:bodyclose // Dial does
	if err != nil {
		hangUp(w, r, err)
	}
	defer func() { _ = server.CloseNow() }()
	// The server has checked the origin.
	page, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true, Subprotocols: []string{server.Subprotocol()}})
	if err != nil {
		return
	}
	go forward(server, page, func([]byte) {})
	forward(page, server, func(message []byte) { p.record((*driver.Recorder).Sent, string(message)) })
}

// forward copies messages until from closes, and then closes to in the same way.
func forward(from, to *websocket.Conn, seen func([]byte)) {
	defer func() { _ = to.CloseNow() }()
	from.SetReadLimit(-1)
	for {
		kind, message, err := from.Read(context.Background())
		if err != nil {
			if status := websocket.CloseStatus(err); status != -1 {
				_ = to.Close(status, "")
			}
			return
		}
		seen(message)
		_ = to.Write(context.Background(), kind, message) // if it has gone, the other direction ends both
	}
}
