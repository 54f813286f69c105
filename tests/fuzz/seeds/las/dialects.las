~V
VERS. 3.0 :
~P
MATR. 1 : 0=LIME,1=SAND
~Curve
DEPT : depth
.GR.GAPI :
NPHI.V/V :
-----
~A
DEPT GR NPHI
1.00 5.10-9.25
2.00 7.02101.18
3.00 <0.01 4
5
~Core_Definition
TOP.M :
K.mD :
~Core_Data[1] | Core_Definition
1,2
