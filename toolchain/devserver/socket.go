package devserver

import (
	"encoding/json"
	"net/http"
	"path"
	"strconv"
	"time"

	"github.com/coder/websocket"

	"rules_jsld/toolchain/devlink"
)

// message is the Message of runtime/hot/types.d.ts.
type message struct {
	Problems string            `json:"problems"`
	Reload   bool              `json:"reload,omitempty"`
	Update   json.RawMessage   `json:"update,omitempty"`
	Sheets   map[string]string `json:"sheets,omitempty"`
}

// serveSocket keeps one script of one page up to date.
func serveSocket(w http.ResponseWriter, r *http.Request, now *state) {
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // The guard has checked the origin.
	if err != nil {
		return
	}
	defer socket.CloseNow()
	ctx := socket.CloseRead(r.Context())
	name := r.URL.Query().Get("script")
	running := now.findScript(name, r.URL.Query().Get("version"))
	for first := true; now != nil; now, first = now.following(ctx), false {
		m := message{Problems: now.problems}
		if now.site != nil {
			switch script := now.site.Scripts[name]; {
			case script == nil || running == nil:
				m.Reload = true
			case script.Version != running.Version:
				m.Update = script.Update(running)
				m.Reload, running = m.Update == nil, script
			}
		}
		if !first {
			m.addStatic(now.touched)
		}
		text, _ := json.Marshal(m)
		if socket.Write(ctx, websocket.MessageText, text) != nil {
			return
		}
	}
}

// findScript returns the script that a page runs, or nil if it is too old or another server's.
func (s *state) findScript(name, version string) *devlink.Script {
	for _, site := range append([]*devlink.Site{s.site}, s.earlier...) {
		if site != nil && site.Scripts[name] != nil && site.Scripts[name].Version == version {
			return site.Scripts[name]
		}
	}
	return nil
}

func (m *message) addStatic(urlPaths []string) {
	m.Sheets = map[string]string{}
	for _, urlPath := range urlPaths {
		if path.Ext(urlPath) == ".css" {
			m.Sheets[devlink.URL("", urlPath)] = strconv.FormatInt(time.Now().UnixMilli(), 36)
		} else {
			m.Reload = true
		}
	}
}
