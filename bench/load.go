//go:build !js

package main

import (
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/interlock/interlock/ui/uitest"
)

// page is a contender's first screen.
type page struct {
	origin, link string
	usable       sight
	hasWorker    bool
}

func (r *run) pages() (console, empty, react page) {
	h, emptyOrigin, reactOrigin := r.console(r.data(small)), r.emptyGoApp(), r.react()
	return page{h.origin, h.link, usableChip, true}, page{emptyOrigin, emptyOrigin, emptyReady, true}, page{reactOrigin, reactOrigin, usableChip, false}
}

// openCold loads a page with nothing cached.
func (r *run) openCold(p page) *tab { return r.blank().forget(p.origin).load(p.link, p.usable) }

// stay lets a page install its worker, and the browser finish whatever it
// fetches and caches in the background.
func (p page) stay(t *tab) {
	if p.hasWorker {
		t.waitForWorker()
	}
	time.Sleep(3 * time.Second)
}

func coldStart(r *run) []func() {
	paint := r.table.add(row{name: "first paint", unit: "ms", against: "React"})
	paintFloor := r.table.add(row{name: "first paint", unit: "ms", against: "one line of HTML"})
	ready := r.table.add(row{name: "cold start to a usable chip", unit: "ms", against: "empty go-app"})
	readyFloor := r.table.add(row{name: "cold start to a usable chip", unit: "ms", against: "empty go-app on our loader", ratio: 1.3})
	readyReact := r.table.add(row{name: "cold start to a usable chip", unit: "ms", against: "React"})
	turn := func(p page, painted, ready []*series) func() {
		return func() {
			t := r.openCold(p)
			defer t.Close()
			const entry = `performance.getEntriesByName("first-contentful-paint")[0]?.startTime`
			for _, s := range painted {
				t.WaitFor(entry)
				s.add(t.Eval(entry).Float())
			}
			for _, s := range ready {
				s.add(t.ready)
			}
		}
	}
	console, empty, react := r.pages()
	onSite, oneLine := r.emptyOnSite(), r.oneLine()
	return []func(){
		turn(console, []*series{&paint.ours, &paintFloor.ours}, []*series{&ready.ours, &readyFloor.ours, &readyReact.ours}),
		turn(empty, nil, []*series{&ready.peer}),
		turn(react, []*series{&paint.peer}, []*series{&readyReact.peer}),
		turn(page{onSite, onSite, emptyReady, true}, nil, []*series{&readyFloor.peer}),
		turn(page{oneLine, oneLine, emptyReady, false}, []*series{&paintFloor.peer}, nil),
	}
}

func warmStart(r *run) []func() {
	ready := r.table.add(row{name: "warm start", unit: "ms", against: "empty go-app"})
	readyFloor := r.table.add(row{name: "warm start", unit: "ms", against: "empty go-app on our loader", ratio: 1.3})
	readyReact := r.table.add(row{name: "warm start", unit: "ms", against: "React"})
	turn := func(p page, ready ...*series) func() {
		for range 2 { // the second visit is the first that a worker serves
			t := r.open(p.link, p.usable)
			p.stay(t)
			t.Close()
		}
		return func() {
			t := r.open(p.origin, p.usable)
			defer t.Close()
			for _, s := range ready {
				s.add(t.ready)
			}
		}
	}
	console, empty, react := r.pages()
	onSite := r.emptyOnSite()
	return []func(){
		turn(console, &ready.ours, &readyFloor.ours, &readyReact.ours), turn(empty, &ready.peer),
		turn(page{onSite, onSite, emptyReady, true}, &readyFloor.peer), turn(react, &readyReact.peer),
	}
}

func transfer(r *run) []func() {
	cold := r.table.add(row{name: "bytes, cold", unit: "kB", against: "empty go-app", ratio: 1.2})
	coldReact := r.table.add(row{name: "bytes, cold", unit: "kB", against: "React"})
	warm := r.table.add(row{name: "files sent again, warm", limit: none})
	routes := map[int]int{}
	turn := func(p page, resent *series, bytes ...*series) func() {
		m := r.meter(p, routes)
		return func() {
			m.bytes.Store(0)
			t := r.openCold(p)
			p.stay(t)
			t.Close()
			for _, s := range bytes {
				s.add(float64(m.bytes.Load()) / 1000)
			}
			if resent != nil {
				m.files.Store(0)
				t = r.open(p.origin, p.usable)
				p.stay(t)
				t.Close()
				resent.add(float64(m.files.Load()))
			}
		}
	}
	console, empty, react := r.pages()
	turns := []func(){turn(console, &warm.ours, &cold.ours, &coldReact.ours), turn(empty, nil, &cold.peer), turn(react, nil, &coldReact.peer)}
	direct := r.browser
	r.browser = uitest.NewBrowser(r, uitest.Reroute(routes))
	r.Cleanup(func() { r.browser = direct })
	return turns
}

// meter counts what a server sends: headers, sockets and a service worker's requests too.
type meter struct {
	net.Listener
	bytes, files atomic.Int64
}

type meteredConn struct {
	net.Conn
	meter *meter
}

func (m *meter) Accept() (net.Conn, error) {
	conn, err := m.Listener.Accept()
	return meteredConn{conn, m}, err
}

func (c meteredConn) Write(p []byte) (int, error) {
	c.meter.bytes.Add(int64(len(p)))
	return c.Conn.Write(p)
}

// meter routes a page through a counting proxy. Signing in is bound to the origin, so
// that has to stay as it is.
func (r *run) meter(p page, routes map[int]int) *meter {
	target, err := url.Parse(p.origin)
	r.check(err)
	m := &meter{}
	server := httptest.NewUnstartedServer(&httputil.ReverseProxy{
		Rewrite: func(req *httputil.ProxyRequest) { req.SetURL(target) },
		ModifyResponse: func(response *http.Response) error {
			if response.StatusCode == http.StatusOK {
				m.files.Add(1)
			}
			return nil
		},
	})
	m.Listener, server.Listener = server.Listener, m
	server.Start()
	r.Cleanup(server.Close)
	port := func(address string) int { return int(netip.MustParseAddrPort(address).Port()) }
	routes[port(target.Host)] = port(m.Addr().String())
	return m
}
