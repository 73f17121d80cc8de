//! No bytes may panic a parser, and whatever one accepts must survive being saved and opened.

#![no_main]

use lockchain::internal::{RuleOverrides, from_toml, read_any, read_lengths, read_plan, to_toml};
use lockchain::{chain, lock};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match read_any(bytes, RuleOverrides::default(), RuleOverrides::default(), None) {
        Ok(parsed) => {
            let pages = &parsed.value[..parsed.value.len().min(3)];
            assert_eq!(from_toml(&to_toml(pages), RuleOverrides::default()).unwrap(), pages);
        }
        Err(error) => assert!(error.position().is_some() && !error.to_string().contains(char::is_control)),
    }
    let text = String::from_utf8_lossy(bytes);
    let rules = lock::Rules::new(2, 2, 5).unwrap();
    let _ = lock::parse(&text, rules);
    let _ = read_plan(&text, &lock::Lock::new(rules, vec![0; 3], vec![1; 3]).unwrap());
    let _ = read_lengths(&text, &chain::parse("LR").unwrap());
});
