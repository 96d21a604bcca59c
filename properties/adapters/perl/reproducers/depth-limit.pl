#!/usr/bin/env perl
# A valid class refused. CPython takes a chain of 102 classes, and Perl's mro calls it recursive.
# A chain of 1,000 works if each class chooses C3 before it sets @ISA, since its order is then cached.
use strict;
use warnings;
use mro;
use Symbol qw(qualify_to_ref);

@{ *{ qualify_to_ref("C${_}::ISA") } } = ( $_ > 1 ? 'C' . ( $_ - 1 ) : () ) for 1 .. 102;
print eval { my @order = @{ mro::get_linear_isa( 'C102', 'c3' ) }; "accepted\n" } // $@;

for my $n ( 1 .. 999 ) {
    mro::set_mro( "D$n", 'c3' );
    @{ *{ qualify_to_ref("D${n}::ISA") } } = ( 'D' . ( $n - 1 ) );
}
print scalar @{ mro::get_linear_isa('D999') }, " classes\n";
