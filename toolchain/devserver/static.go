package devserver

import (
	"context"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"rules_jsld/toolchain/diag"
)

// mount is a file or folder on disk, and the URL path that it has.
type mount struct{ url, disk string }

// statics serves files as they are, and notices when one that a page has fetched changes.
type statics struct {
	lock   sync.Mutex
	mounts []mount
	served map[string]fs.FileInfo // by URL path
}

// SetStatic says which files to serve besides the bundle. Each is a folder, or /URL=PATH for a file or folder.
func (s *Server) SetStatic(list []string) error {
	var mounts []mount
	for _, text := range list {
		m := mount{"/", text}
		escaped, disk, placed := strings.Cut(text, "=")
		if at, err := url.PathUnescape(escaped); err == nil && placed && strings.HasPrefix(at, "/") {
			m = mount{path.Clean(at), disk}
		}
		info, err := os.Stat(m.disk)
		if err != nil {
			return diag.Errorf(diag.Location{File: m.disk}, "cannot serve this: %v", err).WithHint("Check the path given to --static.")
		} else if !info.IsDir() && m.url == "/" {
			m.url += filepath.Base(m.disk)
		}
		mounts = append(mounts, m)
	}
	s.static.lock.Lock()
	defer s.static.lock.Unlock()
	s.static.mounts = mounts
	return nil
}

// open returns the file at a URL path, or nil. Nothing leads out of a folder, not even a link, and
// names that start with a dot, such as .env and .git, are not there.
func (s *statics) open(urlPath string) (*os.File, fs.FileInfo) {
	s.lock.Lock()
	mounts := s.mounts
	s.lock.Unlock()
	for _, m := range mounts {
		var file *os.File
		if name, inside := strings.CutPrefix(urlPath, folderPath(m.url)); inside && !isHidden(name) {
			file, _ = os.OpenInRoot(m.disk, name)
		} else if urlPath == m.url {
			file, _ = os.Open(m.disk)
		}
		if file == nil {
			continue
		}
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return file, info
		}
		file.Close()
	}
	return nil, nil
}

func isHidden(name string) bool {
	name = "/" + strings.TrimPrefix(name, ".well-known/")
	return strings.Contains(name, "/.") || strings.Contains(name, `\`)
}

func (s *statics) serve(w http.ResponseWriter, r *http.Request, urlPath string) bool {
	if strings.HasSuffix(urlPath, "/") {
		urlPath += "index.html"
	}
	file, info := s.open(urlPath)
	if file == nil {
		return false
	}
	defer file.Close()
	s.lock.Lock()
	if s.served == nil {
		s.served = map[string]fs.FileInfo{}
	}
	if s.served[urlPath] == nil {
		s.served[urlPath] = info
	}
	s.lock.Unlock()
	setHeaders(w)
	// Last-Modified counts whole seconds, and edits come faster.
	http.ServeContent(w, r, urlPath, time.Time{}, file)
	return true
}

// poll reports the served files that change. They are few, and Bazel's are links, which no notification follows.
func (s *statics) poll(ctx context.Context, changed func(urlPaths []string)) {
	for ticker := time.NewTicker(250 * time.Millisecond); ; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		s.lock.Lock()
		served := maps.Clone(s.served)
		s.lock.Unlock()
		var paths []string
		for urlPath, old := range served {
			file, info := s.open(urlPath)
			if file == nil {
				continue // It may be being replaced.
			}
			if file.Close(); info.Size() != old.Size() || !info.ModTime().Equal(old.ModTime()) {
				s.lock.Lock()
				s.served[urlPath], paths = info, append(paths, urlPath)
				s.lock.Unlock()
			}
		}
		if paths != nil {
			changed(paths)
		}
	}
}
