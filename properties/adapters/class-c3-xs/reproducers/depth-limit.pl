#!/usr/bin/env perl
# A valid class refused. CPython takes a chain of 102 classes, and Class::C3::XS calls it recursive.
use strict;
use warnings;
use Class::C3::XS;
use Symbol qw(qualify_to_ref);

@{ *{ qualify_to_ref("C${_}::ISA") } } = ( $_ > 1 ? 'C' . ( $_ - 1 ) : () ) for 1 .. 102;
print eval { my @order = Class::C3::XS::calculateMRO('C102'); "accepted\n" } // $@;
