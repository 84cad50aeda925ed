//! The animation player.

use blit13::art::Player;
use blit13::math::Random;
use blit13::prelude::*;

use super::art;

const STEPS: [(u16, u16); 4] = [(2, 30), (0, 1), (1, 200), (0, 69)];

#[test]
fn the_frame_follows_the_total_time() {
    let timeline: Vec<_> =
        STEPS.iter().flat_map(|&(frame, millis)| vec![frame.into(); millis.into()]).collect();
    for (seed, repeats) in (0..20).zip([true, false].into_iter().cycle()) {
        let (animation, mut random) = (Animation::new(&STEPS, repeats), Random::new(seed));
        let (mut player, mut total) = (Player::new(&animation), 0);
        for _ in 0..50 {
            let micros = u32::from(random.below(1000)) * (1 + seed * seed * 3);
            player.advance(micros);
            total += micros as usize;
            let millis = if repeats { total / 1000 % 300 } else { (total / 1000).min(299) };
            assert_eq!(player.frame(), timeline[millis]);
            assert_eq!(player.is_finished(), !repeats && total >= 300_000);
        }
    }
}

#[test]
fn only_another_animation_starts_again() {
    let other = Animation::new(&STEPS, true);
    let mut player = Player::new(&art::GEMS_ANIMATION);
    (0..9).for_each(|_| player.tick());
    player.play(&art::GEMS_ANIMATION);
    assert_eq!(player.frame(), 1);
    player.play(&other);
    assert_eq!(player.frame(), 2);
    assert_eq!(player.showing(&art::GEMS).bounds(Point::new(4, 6)), Rect::new(0, 0, 9, 7));
    assert!(player.showing(&art::GEMS[..2]).bounds(Point::ZERO).is_empty());
}
