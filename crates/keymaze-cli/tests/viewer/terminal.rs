//! `watch` in a real pseudo-terminal, read through a terminal emulator.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, Winsize};

use crate::common::{KEYMAZE, keymaze};
use crate::{BACK_FOR_KEY, MUD, TILES};

struct Terminal {
    child: Child,
    master: File,
    slave: File,
    emulator: vt100::Parser,
    modes_before: String,
}

impl Terminal {
    /// Runs `watch` with the terminal as its output and its controlling terminal, and `input` in a pipe.
    fn watch(args: &[&str], input: &str, (rows, cols): (u16, u16), no_colour: &str) -> Self {
        let master = File::from(pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave =
            File::from(rustix::fs::open(pty::ptsname(&master, []).unwrap(), flags, Mode::empty()).unwrap());
        termios::tcsetwinsize(&slave, Winsize { ws_row: rows, ws_col: cols, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let modes_before = modes(&slave);

        let mut command = Command::new(KEYMAZE);
        command.arg("watch").args(args).env("TERM", "xterm").env("NO_COLOR", no_colour);
        command.stdin(Stdio::piped()).stdout(slave.try_clone().unwrap());
        let take_terminal = || {
            rustix::process::setsid()?;
            Ok(rustix::process::ioctl_tiocsctty(rustix::stdio::stdout())?)
        };
        #[allow(unsafe_code, reason = "a child has no safe way to get a controlling terminal")]
        // SAFETY: the closure makes two system calls, and neither allocates nor takes a lock.
        let mut child = unsafe { command.pre_exec(take_terminal) }.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let emulator = vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0);
        Self { child, master, slave, emulator, modes_before }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.master.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Reads until the program has been silent for `millis`, or has written something.
    fn read(&mut self, millis: i64) -> bool {
        let patience = Timespec { tv_sec: 0, tv_nsec: millis * 1_000_000 };
        let ready = poll(&mut [PollFd::new(&self.master, PollFlags::IN)], Some(&patience)) == Ok(1);
        if ready {
            let mut bytes = [0; 1 << 16];
            let length = self.master.read(&mut bytes).unwrap();
            self.emulator.process(&bytes[..length]);
        }
        ready
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(30);
        while !done(self.emulator.screen()) {
            assert!(Instant::now() < deadline, "still showing:\n{}", self.emulator.screen().contents());
            self.read(100);
        }
        self
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        self.until(|screen| screen.contents().contains(text))
    }

    fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    #[track_caller]
    fn assert_restored(&mut self) {
        let screen = self.until(|screen| !screen.alternate_screen()).emulator.screen();
        assert!(!screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(modes(&self.slave), self.modes_before);
    }

    #[track_caller]
    fn ends_restored(&mut self) -> ExitStatus {
        let status = self.until(|screen| !screen.alternate_screen()).child.wait().unwrap();
        self.assert_restored();
        status
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

fn modes(terminal: &File) -> String {
    format!("{:?}", termios::tcgetattr(terminal).unwrap())
}

#[test]
fn it_plays_pauses_quits_and_restores_the_terminal() {
    let corridor = format!("S{}E", ".".repeat(300));
    let mut terminal = Terminal::watch(&[], &corridor, (24, 80), "");
    terminal.shows("playing").shows(" states explored");
    assert_ne!(modes(&terminal.slave), terminal.modes_before);
    terminal.press(" ").shows("paused");
    while terminal.read(200) {}
    assert!(!terminal.read(300), "it draws while paused");
    terminal.press("\x1b[H\x1b[C\x1b[C\x1b[C\x1b[D").shows(" 3 states explored");
    terminal.press("\x1b[A\x1b[A\x1b[A\x1b[A ").shows("301 steps · cost 301").shows("paused 16×");
    assert!(terminal.press("q").ends_restored().success());
}

#[test]
fn every_way_out_restores_the_terminal() {
    let open = || Terminal::watch(&[], MUD, (24, 80), "");
    assert!(open().shows("q quit").press("\x03").ends_restored().success());
    for signal in [Signal::TERM, Signal::INT, Signal::HUP] {
        assert_eq!(open().shows("q quit").signal(signal).ends_restored().signal(), Some(signal.as_raw()));
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_it_resumes() {
    let mut terminal = Terminal::watch(&["--at", "3"], MUD, (24, 80), "");
    terminal.shows("q quit").press("\x1a").until(|screen| !screen.alternate_screen());
    let (_, status) =
        waitpid(Some(Pid::from_child(&terminal.child)), WaitOptions::UNTRACED).unwrap().unwrap();
    assert!(status.stopped());
    terminal.assert_restored();
    assert!(terminal.signal(Signal::CONT).shows("q quit").press("q").ends_restored().success());
}

#[test]
fn both_stages_are_shown_and_need_no_colour() {
    let mut terminal = Terminal::watch(&["--compare", "--at", "99"], MUD, (12, 80), "1");
    terminal.shows("4 steps · cost 10").shows("8 steps · cost 8").shows("q quit");
    let screen = terminal.emulator.screen();
    let cells = (0..12).flat_map(|row| (0..80).map(move |col| screen.cell(row, col).unwrap()));
    assert!(cells.into_iter().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
    assert!(screen.contents().contains('█'));
}

#[test]
fn a_scaled_maze_says_so_and_keeps_its_walls_and_whole_counts() {
    let recipe = "generate --size 41x41 --keys 4 --mud 0.2 --loops 0.1 --seed 1";
    let maze = keymaze(&recipe.split(' ').collect::<Vec<_>>(), "").answer();
    let mut terminal = Terminal::watch(&["--compare", "--at", "9999"], &maze, (24, 80), "1");
    let shown = terminal.shows("q quit").shows("scaled down 1:2").shows("▒").emulator.screen().contents();
    let counts: Vec<_> =
        shown.lines().find(|line| line.contains("states")).unwrap().trim().split("  ").collect();
    let panels = counts.iter().filter_map(|count| count.rsplit_once(" · cost "));
    assert_eq!(panels.filter(|(_, cost)| cost.trim().parse::<u32>().is_ok()).count(), 2, "{shown}");
}

#[test]
fn products_are_whole_and_apart() {
    let board = keymaze(&["generate", "--problem", "tiles", "--size", "8x8", "--seed", "1"], "").answer();
    let mut terminal = Terminal::watch(&["--problem", "tiles", "--at", "0"], &board, (24, 80), "");
    let shown = terminal.shows("q quit").emulator.screen().contents();
    let [shown, products] = [&shown, &board].map(|text| text.split_whitespace().collect::<Vec<_>>());
    assert!(shown.windows(64).any(|run| run == &products[1..]), "{shown:?}");
}

#[test]
fn a_layer_is_seen_alone_and_the_mouse_reads_a_cell() {
    let mut terminal = Terminal::watch(&["--at", "9"], BACK_FOR_KEY, (24, 80), "");
    terminal.shows("q quit").press("ll").shows("only a");
    let rows: Vec<_> = terminal.emulator.screen().rows(0, 80).collect();
    let start = rows.iter().zip(1..).find_map(|(text, row)| Some((text.find(" S ")? + 2, row))).unwrap();
    terminal.press(&format!("\x1b[<35;{};{}M", start.0, start.1));
    terminal.shows("2,2 start · cost 0 (no keys) · cost 8 (a)");
}

#[test]
fn any_scene_survives_any_window_and_zoom() {
    let large =
        format!("S{}\n{}{}E\n", ".".repeat(199), (".".repeat(200) + "\n").repeat(148), ".".repeat(199));
    for (args, input) in [(&["--compare"][..], &large[..]), (&["--problem", "tiles"], TILES)] {
        for size in [(2, 2), (7, 19), (24, 80)] {
            let mut terminal = Terminal::watch(args, input, size, "");
            terminal.until(vt100::Screen::alternate_screen);
            for keys in ["\x1b[F", "++ssdd", "++++++++++++++++", "wwwaaa]", "-[l", "0"] {
                terminal.press(keys).read(20);
            }
            assert!(terminal.press("q").ends_restored().success(), "{args:?} at {size:?}");
        }
    }
}
