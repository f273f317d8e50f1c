//! Contestants' outputs, and inputs that are put to the validators.
#![no_main]

use keymaze::contest::{Boards, Mazes, Problem, Stage, Warehouses};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, text @ ..] = bytes else { return };
    let problems: [(&dyn Problem, &str); 5] = [
        (&Mazes { stage: Stage::Walls }, "3 5\n#####\n#S.E#\n#####\n"),
        (&Mazes { stage: Stage::Drawing }, "2 2\nS.\n.E\n"),
        (&Mazes { stage: Stage::Drawing }, "1 5\naS~AE\n"),
        (&Warehouses, "2 3\nS.I\n.O.\n"),
        (&Boards, "3\n1 2 3\n8 1 4\n7 6 5\n"),
    ];
    let (problem, input) = problems[usize::from(*choice) % problems.len()];
    let case = problem.solve(input.as_bytes()).unwrap();
    // Whatever a contestant prints, the fault is never the checker's.
    case.check(text).unwrap();
    case.check(&[case.answer().as_bytes(), text].concat()).unwrap();
    if problem.validate(text).is_empty() {
        let case = problem.solve(text).expect("a contest input can be solved");
        assert_eq!(case.check(case.answer().as_bytes()).unwrap().reason(), None);
    }
});
