//! `hunt` on real processes. The library's tests go through every classic mistake.

use crate::Desk;

#[test]
fn a_right_program_gives_no_finding() {
    let desk = Desk::new();
    for line in [
        "-- keymaze",
        "--stage 2 -- keymaze",
        "--problem rover -- keymaze rover",
        "--problem tiles -- keymaze tiles",
    ] {
        assert_eq!(desk.run(&format!("hunt --seed 1 --tries 20 {line}")).answer(), "", "{line}");
    }
}

#[test]
fn a_finding_is_printed_alone_and_explained() {
    let desk = Desk::new();
    let line =
        |stage| format!("hunt --seed 1 --tries 40 --stage {stage} -- sh -c 'tr \"~\" . | \"$0\"' keymaze");
    assert_eq!(desk.run(&line(3)).answer(), "");
    let ran = desk.run(&line(4));
    assert_eq!((ran.status, ran.stdout.replace(['#', '\n'], "").len()), (1, "3 5S~E".len()), "{ran:?}");
    assert_eq!(desk.pipe("validate", &ran.stdout).status, 0);
    let explanation =
        "WA: 2 is given, but the least cost is 4\n    expected: 4\n    given:    2\n    route:    ###";
    assert!(ran.stderr.starts_with(explanation) && ran.stderr.contains('*'), "{ran:?}");
    assert_eq!(desk.run(&line(4)), ran);
}

#[test]
fn a_crash_or_a_time_out_is_a_finding() {
    for (program, verdict) in [("false", "RE: "), ("sh -c 'while :; do :; done'", "TLE: ")] {
        let ran = Desk::new().run(&format!("hunt --seed 1 --time-limit 0.05 -- {program}"));
        assert!(ran.status == 1 && ran.stderr.starts_with(verdict) && !ran.stdout.contains('.'), "{ran:?}");
    }
}

#[test]
fn a_program_that_cannot_start_is_no_finding() {
    assert!(Desk::new().run("hunt -- ./absent").refusal().contains("cannot start ./absent"));
}
