#!/usr/bin/env perl
# Slow, not wrong. CPython makes these classes in under a millisecond each. Algorithm::C3 asks for
# each class's bases only once, but its time doubles with each stacked diamond.
use strict;
use warnings;
use Algorithm::C3;
use Time::HiRes qw(time);

for my $diamonds ( 12, 14, 16 ) {
    my %bases = ( D0 => [] );
    for my $n ( 1 .. $diamonds ) {
        $bases{"L$n"} = $bases{"R$n"} = [ 'D' . ( $n - 1 ) ];
        $bases{"D$n"} = [ "L$n", "R$n" ];
    }
    my ( $start, $asked ) = ( time, 0 );
    Algorithm::C3::merge( "D$diamonds", sub { $asked++; return @{ $bases{ $_[0] } } } );
    printf "%d classes, %d questions, %.2f s\n", scalar keys %bases, $asked, time - $start;
}
