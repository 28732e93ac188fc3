/* Built from clients/web. Third-party licences: licences.txt */
var M,wt,Vn,j,Ae,xe,kt,ve,Mt,Ne,Be,Yn,oe=Symbol.for("pv"),we={},ke=[],Qn=/^m(i|n|o|s|text|space)$/,St=Array.isArray,qe=ke.slice,W=Object.assign;function Z(e){e&&e.parentNode&&e.remove()}function Et(e,t,n){var o,a,r,s={},i=arguments.length;for(r in t)r=="key"?o=t[r]:r=="ref"&&typeof e!="function"?a=t[r]:s[r]=t[r];return i>2&&(s.children=i>3?qe.call(arguments,2):n),ne(e,s,o,a,null)}function ne(e,t,n,o,a){var r={type:e,props:t,key:n,ref:o,__k:null,__:null,__b:0,__e:null,__c:null,constructor:oe,__v:a||++wt,__i:-1,__u:0};return!a&&M.vnode&&M.vnode(r),r}function E(e){return e.children}function be(e,t){this.props=e,this.context=t,this.__g=0}function G(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!="function"||e.props.__P)return null}return e.__&&G(e.__,e.__i+1)}function yt(e){(8&e.__g||(e.__g|=8,j.push(e),xe++))&&Ae==M.debounceRendering||((Ae=M.debounceRendering)||queueMicrotask)(Tt)}function Tt(){try{for(var e,t,n,o,a,r,s,i=1;j.length;)if(M.__k&&M.__k(),j.length>i&&j.sort(kt),e=j.shift(),i=j.length,e&&8&e.__g&&(a=e.__P)&&(o=(t=e.__v).__e,r=[],s=[],(n=W({constructor:oe},t)).__v=t.__v+1,M.vnode&&M.vnode(n),je(a,n,t,e.__n,a.namespaceURI,32&t.__u?[o]:null,r,o||G(t),32&t.__u,s),n.__v=t.__v,n.__.__k[n.__i]=n,$t(r,n,s),t.__=t.__e=null,n.__e!=o))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,n.__k.some(function(l){return l&&(n.__e=l.__e)})}finally{(xe=j.length)&&(Ae||queueMicrotask)(Tt)}}function Pt(e,t,n,o,a,r,s,i,l,p,u){var m,h,d,f,_,v,x,b=o.__k||ke;for(St(t)||(t=[t]),l=Jn(n,t,b,l,v=t.length),m=0;m<v;m++)(d=n.__k[m])!=null&&(h=~d.__i&&b[d.__i]||we,d.__i=m,x=je(e,d,h,a,r,s,i,l,p,u),f=d.__e,(h.ref!=d.ref||8&h.__u)&&(h.ref&&Ue(h.ref,null,d,h),d.ref&&u.push(d.ref,d.__c||f,d)),_=_||f,!(4&d.__u)||d.__v&&l&&l==h.__e&&typeof d.type=="function"?typeof d.type=="function"&&x!==void 0?l=x:f&&(l=f.nextSibling):l=Ct(d,l,e,!h.__v),h.__&&(h.__=h.__e=null),d.__u&=-21);return n.__e=_,l}function Jn(e,t,n,o,a){var r,s,i,l,p,u,m,h,d,f=n.length,_=f,v=0,x=0,b=e.__k=Array(a);for(r=0;r<a;r++)(s=t[r])!=null&&typeof s!="boolean"&&typeof s!="function"?(typeof s!="object"||s.constructor===String?s=b[r]=ne(null,s):St(s)?s=b[r]=ne(E,{children:s}):s.constructor===oe&&s.__b?s=b[r]=ne(s.type,s.props,s.key,s.ref,s.__v):b[r]=s,l=r+v,s.__=e,s.__b=e.__b+1,i=null,~(p=s.__i=eo(s,n,l,_))&&(_--,(i=n[p])&&(i.__u|=2)),i&&i.__v?(s.__u|=16,p==l-1?v--:p==l+1?v++:p!=l&&(p>l?v--:v++,x=1)):(~p||(a>f?v--:a<f&&v++),typeof s.type!="function"&&(s.__u|=4))):b[r]=null;if(x){for(u=[],m=[],r=0;r<a;r++)if((s=b[r])&&16&s.__u){for(v=0,h=u.length;v<h;)u[d=v+h>>1]<s.__i?v=d+1:h=d;u[v]=s.__i,m[r]=v+1}for(v=u.length;r--;)m[r]&&(m[r]==v?v--:b[r].__u|=4)}if(_)for(r=0;r<f;r++)!(i=n[r])||2&i.__u||(i.__e==o&&(o=G(i)),Ke(i,i));return o}function Ct(e,t,n,o){var a,r,s,i,l;if(typeof e.type=="function"){if(e.props.__P)return t;if(a=e.__k)for(r=0;r<a.length;r++)(s=a[r])&&(s.__=e,t=Ct(s,t,n,!1));return t}for(t&&!t.parentNode&&(t=G(e))&&!t.parentNode&&(t=null),i=e.__e,l=t;l&&l.nodeType==8;)l=l.nextSibling;for(i!=l&&(!o&&n.moveBefore&&i.parentNode?n.moveBefore(i,t):n.insertBefore(i,t||null)),t=i;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s"););return t}function eo(e,t,n,o){var a,r=e.key,s=e.type,i=t[n],l=i&&!(2&i.__u);if(i===null&&r==null||l&&r==i.key&&s==i.type)return n;if(o>(l?1:0)){for(a=n-1;a>=0;a--)if((i=t[a])&&!(2&i.__u)&&r==i.key&&s==i.type)return a;for(a=n+1;a<t.length;a++)if((i=t[a])&&!(2&i.__u)&&r==i.key&&s==i.type)return a}return-1}function xt(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function _e(e,t,n,o,a){var r,s;if(t=="style")if(typeof n=="string")e.style.cssText=n;else{if(typeof o=="string"&&(e.style.cssText=o=""),o)for(t in o)n&&t in n||xt(e.style,t);if(n)for(t in n)o&&n[t]===o[t]||xt(e.style,t,n[t])}else if(t[0]=="o"&&t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof o=="function"||(s=Be[t]||(Be[t]=to(t)),(e.__a||(e.__a={}))[t]=Ne,r=t!=(t=t.replace(Mt,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),n?e.addEventListener(t,s,r):e.removeEventListener(t,s,r));else{if(a=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function to(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[ve]==null)t[ve]=Ne++;else if(t[ve]<this.__a[e])return;return n(M.event?M.event(t):t)}}}function je(e,t,n,o,a,r,s,i,l,p){var u,m,h,d,f,_,v,x,b,g,y,S,P,k,w,F,z,R,I=t.type;if(t.constructor!==oe)return null;128&n.__u&&(l=32&n.__u,u=n.__c.__z)&&(t.__u|=l,m=r=[],u.nodeType==8?i=ye(u,r):r.push(u),i=r[0]||i),(u=M.__b)&&u(t);e:if(typeof I=="function"){h=s.length;try{if(x=t.props,b=(u=I.prototype)&&u.render,g=(u=I.contextType)&&o[u.__c],y=u?g?g.props.value:u.__:o,(d=n.__c)?(t.__c=d,2&d.__g&&(d.__g|=1)):(b?t.__c=d=new I(x,y):(t.__c=d=new be(x,y),d.constructor=I,d.render=oo),g&&g.sub(d),d.state||(d.state={}),d.__n=o,d.__g|=8,d.__h=[],d.__k=[]),b&&(d.__s||(d.__s=d.state),I.getDerivedStateFromProps&&(d.__s==d.state&&(d.__s=W({},d.__s)),W(d.__s,I.getDerivedStateFromProps(x,d.__s)))),f=d.props,_=d.state,d.__v=t,n.__c){if(x!==f&&b&&!I.getDerivedStateFromProps&&d.componentWillReceiveProps&&d.componentWillReceiveProps(x,y),t.__v==n.__v&&!(8&d.__g)||!(4&d.__g)&&d.shouldComponentUpdate&&d.shouldComponentUpdate(x,d.__s,y)===!1){t.__v!=n.__v&&(d.props=x,d.state=d.__s,d.__g&=-9),t.__e=n.__e,t.__k=n.__k,t.__k.some(function(C){C&&(C.__=t)}),ke.push.apply(d.__h,d.__k),d.__k=[],d.__h.length&&s.push(d),i=G(n);break e}d.componentWillUpdate&&d.componentWillUpdate(x,d.__s,y),b&&d.componentDidUpdate&&d.__h.push(function(){d.componentDidUpdate(f,_,v)})}else b&&!I.getDerivedStateFromProps&&d.componentWillMount&&d.componentWillMount(),b&&d.componentDidMount&&d.__h.push(d.componentDidMount);d.context=y,d.props=x,d.__P=e,d.__g&=-5,S=M.__r,P=b?1:25;do d.__g&=-9,S&&S(t),u=d.render(d.props,d.state=d.__s,d.context);while(8&d.__g&&--P);b&&(ke.push.apply(d.__h,d.__k),d.__k=[]),d.state=d.__s,d.getChildContext&&(o=W({},o,d.getChildContext())),b&&n.__c&&d.getSnapshotBeforeUpdate&&(v=d.getSnapshotBeforeUpdate(f,_)),k=u&&u.type===E&&u.key==null?u.props.children:u,x.__P&&(u=i,a=(e=x.__P).namespaceURI,l=r=null,n.props&&n.props.__P!=e&&(n.__k.some(function(C){C&&Ke(C,C)}),n.__k=null),i=n.__k&&G(n,0)),i=Pt(e,k,t,n,o,a,r,s,i,l,p),x.__P&&(t.__e=null,i=u),t.__u&=-161,m&&m.some(Z),d.__h.length&&s.push(d),1&d.__g&&(d.__g&=-4)}catch(C){if(s.length=h,t.__v=null,l||r)if(C&&C.then){if(t.__u|=128|l,r){for(~(z=r.indexOf(i||void 0))||(z=r.length);(R=r[z-1])&&R.nodeType==8;)z--;for(;z<r.length;z++)if(R=r[z])if(r[z]=null,w){if(R==F)break}else{if(R.nodeType!=8)break;R.data.startsWith("$s")&&(F=ye(w=R))}}if(!w){for(;i&&i.nodeType==8&&i.nextSibling;)i=i.nextSibling;w=i}(u=ye(w=t.__c.__z||(t.__c.__z=w)))?(t.__e=w,i=u):t.__e=i,i=i&&i.nextSibling}else r&&r.some(Z);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(ge){ge&&(ge.__=t)}),C&&C.then||Ot(t),(u=n.__c)&&u.__v!=t&&((t.__c=u).__v=t),M.__e(C,t,n)}}else i=t.__e=no(n.__e,t,n,o,a,r,s,l,p,e);return(u=M.diffed)&&u(t),i}function ye(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function Ot(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(Ot))}function $t(e,t,n){for(var o=0;o<n.length;)Ue(n[o++],n[o++],n[o++]);M.__c&&M.__c(t,e),e.some(function(a){try{e=a.__h,a.__h=[],e.some(function(r){r.call(a)})}catch(r){M.__e(r,a.__v)}})}function no(e,t,n,o,a,r,s,i,l,p){var u,m,h,d,f,_,v,x,b=n.props||we,g=t.props,y=t.type;if(y=="svg"?a="http://www.w3.org/2000/svg":y=="math"?a="http://www.w3.org/1998/Math/MathML":a||(a="http://www.w3.org/1999/xhtml"),r){for(u=0;u<r.length;u++)if((f=r[u])&&(y?f.localName==y:f.nodeType==3)){e=f,r[u]=null;break}}if(!e){if(x=p.ownerDocument||document,!y)return x.createTextNode(g);e=x.createElementNS(a,y,g.is?g:p),i&&(M.__m&&M.__m(t,r),i=!1),r=null}if(y){if(p=y=="template"&&e.content||e,r=y=="textarea"&&g.defaultValue!=null?null:r&&qe.call(p.childNodes),!i&&r)for(b={},u=0;u<e.attributes.length;u++)b[(f=e.attributes[u]).name]=f.value;for(u in b)f=b[u],u=="dangerouslySetInnerHTML"?h=f:u=="children"||u in g||u=="value"&&"defaultValue"in g||u=="checked"&&"defaultChecked"in g||_e(e,u,null,f,a);for(u in g)f=g[u],u=="children"?d=f:u=="dangerouslySetInnerHTML"?m=f:u=="value"?_=f:u=="checked"?v=f:i&&typeof f!="function"||b[u]===f||_e(e,u,f,b[u],a);m?(i||h&&(m.__html==h.__html||m.__html==e.innerHTML)||(e.innerHTML=m.__html),t.__k=[]):(h&&(e.textContent=""),(y=="foreignObject"||a=="http://www.w3.org/1998/Math/MathML"&&Qn.test(y))&&(a="http://www.w3.org/1999/xhtml"),Pt(p,d,t,n,o,a,r,s,r?r[0]:n.__k&&G(n,0),i,l),r&&r.some(Z)),i&&y!="textarea"||(u="value",y=="progress"&&_==null?e.removeAttribute(u):_==null||_===e[u]&&(y!="progress"||_)||_e(e,u,_,b[u],a),u="checked",v!=null&&v!=e[u]&&_e(e,u,v,b[u],a))}else b===g||i&&e.data==g||(e.data=g);return e}function Ue(e,t,n,o){try{typeof e=="function"?t?t.__x=e(t)||1:o&&(o=o.__c||o.__e)&&(t=o.__x)&&(o.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(a){M.__e(a,n)}}function Ke(e,t,n){var o,a,r,s;if(M.unmount&&M.unmount(e),!(o=e.ref)||o.current&&o.current!=e.__e||Ue(o,null,t,e),o=e.__c){if(o.componentWillUnmount)try{o.componentWillUnmount()}catch(i){M.__e(i,t)}o.__P=o.__n=null}if(o=e.__k)for(s=0;s<o.length;s++)o[s]&&Ke(o[s],t,typeof e.type!="function"||n&&!e.props.__P);n||((o=e.__c)&&(o=o.__z)&&(a=ye(o,r=[]))&&(o==e.__e&&r.some(Z),Z(a),Z(o)),Z(e.__e)),e.__e=e.__c=e.__=null}function oo(e,t,n){return this.constructor(e,n)}function zt(e,t){var n,o,a,r;M.__&&M.__(e,t),t.nodeType==9&&(t=t.documentElement),o=(n=e&&32&e.__u)?null:t.__k,t.__k=ne(E,{children:[e]}),a=[],r=[],je(t,t.__k,o||we,we,t.namespaceURI,o?null:t.firstChild?qe.call(t.childNodes):null,a,o?o.__e:t.firstChild,n,r),$t(a,t.__k,r),t.__k.props.children=null}M={__e:function(e,t,n,o){for(var a,r,s;t=t.__;)if((a=t.__c)&&(t=a.__v)&&!(1&a.__g)){a.__g|=4;try{if((s=(r=a.constructor)&&r.getDerivedStateFromError)&&a.setState(r.getDerivedStateFromError(e)),a.componentDidCatch&&(a.componentDidCatch(e,o||{}),s=1),s&&8&a.__g)return void(a.__g|=2)}catch(i){e=i}}throw xe=0,e}},wt=0,Vn=function(e){return e!=null&&e.constructor===oe},be.prototype.setState=function(e,t){var n=this.__s;n&&n!=this.state||(n=this.__s=W({},this.state)),typeof e=="function"&&(e=e(W({},n),this.props)),e&&(W(n,e),this.__v&&(t&&this.__k.push(t),yt(this)))},be.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),yt(this))},be.prototype.render=E,j=[],xe=0,kt=function(e,t){return e.__v.__b-t.__v.__b},ve=Symbol(),Mt=/(PointerCapture)$|Capture$/i,Ne=0,Be={},Yn=0;var Bt,O,It,Ze=Object.is,Me=0,Nt=[],Se=[],T=M,Dt=T.__r,Ft=T.diffed,Rt=T.__c,Lt=T.unmount;function ae(e){var t=Bt++;T.__h&&T.__h(O,t,Me||e),Me=0;var n=O.__H||(O.__H={__:[],__h:[]});return n.__[t]||(n.__[t]={})}function X(e){return Me=1,ro(Kt,e)}function ro(e,t,n){var o,a=ae(2);return a.t=e,a.__c||(a.__=[n?n(t):Kt(void 0,t),function(r){var s=(a.__N||a.__)[0],i=a.t(s,r);Ze(s,i)||(a.__N=[i,a.__[1]],a.__c.setState({}))}],a.__c=O,O.__f||(O.__f=!0,O.shouldComponentUpdate=(o=O.shouldComponentUpdate,function(r,s,i){var l=this.__H;if(!l)return!0;var p=!1,u=this.props!=r;if(l.__.some(function(h){h.__N&&(p=!0,Ze(h.__[0],h.__N[0])||(u=!0))}),o){var m=o.call(this,r,s,i);return p?m||u:m}return!p||u}))),a.__}function qt(e,t){var n=ae(3);!T.__s&&Xe(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,O.__H.__h.push(n))}function J(e,t){var n=ae(4);!T.__s&&Xe(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,O.__h.push(n))}function $(e){return Me=5,Ge(function(){return{current:e}},[])}function Ge(e,t){var n=ae(7);return Xe(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function jt(){for(var e=ae(11),t=O.__v;!e.__;){var n=t.__c||t,o=n.__m||!t.__&&(n.__m=["P0",0]);o&&(e.__=o[0]+"-"+o[1]++),t=t.__}return e.__}function Ut(e){for(var t,n=[],o=function(){try{re(t)}catch(a){e?T.__e(a,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw a},n.push(t))}};t=Se.shift();)o();Se=n}function ao(){var e;do for(Ut(1);e=Nt.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(re),t.__h.some(We),t.__h=[]}catch(n){t.__h=[],T.__e(n,e.__v)}}while(Se.length)}T.__k=Ut,T.__r=function(e){Dt&&Dt(e);var t=e.__c,n=t.__H;n&&(O==t?t.__h=[]:(n.__h.some(re),n.__h.some(We)),n.__h=[],n.__.some(function(o){o.__N&&(o.__=o.__N),o.u=o.__N=void 0})),O=t,Bt=0},T.diffed=function(e){Ft&&Ft(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&At(Nt.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),O=null},T.__c=function(e,t){t.some(function(n){try{n.__h.some(re),n.__h=n.__h.filter(function(o){return!o.__||We(o)})}catch(o){n.__h=[function(){throw o}]}}),Rt&&Rt(e,t)},T.unmount=function(e){Lt&&Lt(e);var t,n,o=e.__c;o&&o.__H&&(o.__H.__.some(function(a){try{if(a.__P&&a.__c){if(n===void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}a.__P=n,At(Se.push(a))}else re(a)}catch(r){t=r}}),o.__H=void 0,t&&T.__e(t,o.__v))};var Ht=typeof requestAnimationFrame=="function";function io(e){var t=function(){clearTimeout(n),Ht&&cancelAnimationFrame(o),setTimeout(e)},n=setTimeout(t,35),o=Ht&&requestAnimationFrame(t)}function At(e){e!=1&&It==T.requestAnimationFrame||((It=T.requestAnimationFrame)||io)(ao)}function re(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function We(e){e.__c=e.__()}function Xe(e,t){return!e||e.length!=t.length||t.some(function(n,o){return!Ze(n,e[o])})}function Kt(e,t){return typeof t=="function"?t(e):t}var Ve=e=>e.charAt(0).toUpperCase()+e.slice(1),Zt=(e,t)=>`${e} ${t}${e===1?"":"s"}`,L=e=>Ve(e.replaceAll("_"," "));function Wt(e){let t=[...e].sort((n,o)=>o.length-n.length).map(n=>n.replace(/[\\^$.*+?()[\]{}|]/g,"\\$&"));return new RegExp(`(${t.join("|")})`,"g")}var so=Symbol.for("pv"),co=0;function c(e,t,n,o,a,r){t||(t={});var s,i,l=t;if("ref"in l&&typeof e!="function")for(i in l={},t)i=="ref"?s=t[i]:l[i]=t[i];var p={type:e,props:l,key:n,ref:s,__k:null,__:null,__b:0,__e:null,__c:null,constructor:so,__v:--co,__i:-1,__u:0};return(a||r)&&(p.__source=a,p.__self=r),M.vnode&&M.vnode(p),p}var Ye=120,lo=24,Gt=!1;function uo(e){Gt=e.currentTarget.open}function Xt(e){let{match:t,moves:n,taps:o,hint:a,disabled:r,chosen:s,children:i}=e,[l,p]=X(""),u=new Set(o.filter(k=>k.ids.length>0).map(k=>k.notation)),m=new Map(o.filter(k=>k.label).map(k=>[k.notation,k.label])),h=n.filter(({notation:k})=>!u.has(k)).map(({notation:k})=>({notation:k,label:m.get(k)??""})),d=l.trim().toLowerCase(),f=h.filter(k=>`${k.notation}
${k.label}`.toLowerCase().includes(d)),{seat:_=-1}=t,v=!r&&(t.toMove.includes(_)||t.mayMove.includes(_)),x=v&&t.legalMovesPartial&&t.forms.length===0,b=$(!0);b.current&&=t.forms.length===0&&!t.timerDeadline&&t.mayMove.length===0;let g=b.current&&!t.scene||x||l!==""&&!b.current||h.length>lo;async function y(k){await e.send(k)&&p(w=>w===l?"":w)}function S(k){k.preventDefault(),y(l)}let P=c("form",{class:"joined",onSubmit:S,children:[c("label",{class:"field",children:["Type a move",c("input",{required:!0,value:l,placeholder:n[0]?.notation,autocomplete:"off",autocapitalize:"none",spellcheck:!1,onInput:k=>p(k.currentTarget.value)})]}),c("button",{type:"submit",class:"primary","aria-disabled":!v,children:"Play"})]});return c("div",{class:`controls ${t.scene?"":"panel"}`,children:[t.scene&&c(po,{...e,hasButtons:h.length>0}),g&&P,i,f.length>0&&s.length===0&&c(Vt,{name:"Legal moves",moves:f,hint:a,send:y}),f.length>Ye&&c("small",{children:["Type to find ",Zt(f.length-Ye,"more move"),"."]}),x&&c("small",{children:"There are more legal moves than can be listed. You may type any of them."}),!g&&b.current&&c("details",{open:Gt,onToggle:uo,children:[c("summary",{children:"Type instead"}),P]})]})}function po(e){let{chosen:t,narrowed:n,hint:o,send:a,cancel:r,hasButtons:s}=e,{complete:i,goesOn:l,next:p}=n,u="";return i.length>0&&l?u="Tap on, or play this now.":i.length>0?u=i.length>1?"Which move?":"Tap again to play.":t.length>0?u=`${Ve(t.join("; "))}. Tap what comes next.`:p.size>0&&!s&&(u="Tap to make your move."),c("div",{class:"prompt",children:[c("p",{"aria-live":"polite",children:u}),i.length>0&&c(Vt,{name:"Which move?",moves:i,hint:o,send:a,asked:!0}),t.length>0&&c("button",{type:"button",class:"quiet",onClick:r,children:"Cancel"})]})}function Vt({name:e,moves:t,hint:n,send:o,asked:a}){return c("ul",{class:`row moves ${a?"asked":""}`,"aria-label":e,children:t.slice(0,Ye).map(({notation:r,label:s})=>c("li",{children:c("button",{type:"button",class:`${a?"primary":""} ${r===n?"hinted":""}`,"data-move":r,onClick:()=>o(r),children:s||r})},r))})}import{OptionType as tn}from"./turnhall.js";import{OptionType as ee}from"./turnhall.js";function Yt(e,t){return Qt(e,t,[]).map(n=>t[n])}function Qt(e,t,n){let o=new Set([...n,...t.keys()]);return(e.startsWith("[")?JSON.parse(e):[]).flatMap(r=>{let s=[...o].find(i=>t[i]===r);return s!==void 0&&o.delete(s)?s:[]})}function Qe(e,{minValue:t,maxValue:n}){return t===n?`${e} of ${n} chosen`:`${e} chosen; pick ${t===0?"up":t} to ${n}`}function Jt({option:e,value:t,onChange:n}){let{choices:o,maxValue:a}=e,r=$([]),s=Qt(t,o,r.current),i=a!==1&&s.length>=a;function l(p){if(s.includes(p))r.current=s.filter(u=>u!==p);else{if(i)return;r.current=a===1?[p]:[...s,p]}n(JSON.stringify(r.current.map(u=>o[u])))}return c("fieldset",{class:"field wide pick","aria-label":L(e.name),children:[c("p",{children:[L(e.name)," ",c("small",{"aria-live":"polite",children:Qe(s.length,e)})]}),c("div",{class:"row","data-repeatable":!0,children:o.map((p,u)=>c("button",{type:"button","aria-pressed":s.includes(u),"aria-disabled":i&&!s.includes(u),onClick:()=>l(u),children:p}))}),c("small",{children:e.help})]})}function te(e,t){let n=Object.hasOwn(t,e.name)?t[e.name]:void 0;return e.type===ee.PICK?JSON.stringify(Yt(n??e.defaultValue,e.choices)):n===void 0?e.defaultValue:e.type===ee.CHOICE&&!e.choices.includes(n)?"":n}function en({options:e,entered:t,onChange:n}){return e.length===0?null:c("div",{class:"option-fields",children:e.map(o=>c(fo,{option:o,value:te(o,t),onChange:a=>n({...t,[o.name]:a})},o.name))})}function fo(e){let{option:t,value:n,onChange:o}=e,a=L(t.name);switch(t.type){case ee.PICK:return c(Jt,{...e});case ee.NUMBER:return c(ho,{...e});case ee.FLAG:return c(mo,{label:a,help:t.help,checked:n==="true",onChange:r=>o(String(r))});case ee.CHOICE:return c("label",{class:"field",children:[a,c("select",{value:n,required:!t.choices.includes(""),onChange:r=>o(r.currentTarget.value),children:[!t.choices.includes(n)&&c("option",{value:"",children:"Choose again"}),t.choices.map(r=>c("option",{value:r,children:r},r))]}),c("small",{children:t.help})]});default:return c("label",{class:"field wide",children:[a,c("input",{value:n,autocomplete:"off",spellcheck:!1,onInput:r=>o(r.currentTarget.value)}),c("small",{children:t.help})]})}}function ho({option:e,value:t,onChange:n}){let{minValue:o,maxValue:a}=e,[r,s]=[jt(),L(e.name)],i=(l,p,u)=>{let m=String(Math.min(a,Math.max(o,Math.round(Number(t))+u)));return c("button",{type:"button",tabIndex:-1,"data-repeatable":!0,"aria-label":`${p} ${s}`,"aria-disabled":m===t,onClick:()=>n(m),children:l})};return c("div",{class:"field",children:[c("label",{for:r,children:s}),c("div",{class:"stepper",children:[i("\u2212","Lower",-1),c("input",{id:r,type:"number",required:!0,min:o,max:a,value:t,"aria-describedby":`${r}-help`,onInput:l=>n(l.currentTarget.value)}),i("+","Raise",1)]}),c("small",{id:`${r}-help`,children:e.help})]})}function mo({label:e,help:t,checked:n,onChange:o}){return c("label",{class:"check wide",children:[c("input",{type:"checkbox",checked:n,onChange:a=>o(a.currentTarget.checked)}),e,c("small",{children:t})]})}var ie=({fields:e})=>e.length===1&&e[0]?.type===tn.TEXT,U=(e,t)=>JSON.parse(te(e,t));function nn(e,t,n,o){let[a,r]=X(new Map),[s,i]=X(),l=g=>a.get(g.name)??{},p=(g,y)=>r(S=>new Map(S).set(g.name,y(S.get(g.name)??{}))),u=({type:g,choices:y})=>g===tn.PICK&&y.length>0&&y.every(S=>n.has(S)),m=g=>u(g)&&o.some(y=>y.ids.some(S=>g.choices.includes(S))),[h,...d]=e.filter(g=>!ie(g)),f=h&&d.length===0&&(!t||h.fields.length<=1)&&!h.fields.some(m),_=f?h:e.find(g=>g.name===s),v=_?l(_):{},x=_?.fields.filter(u)??[];function b(g){let y=g.find(w=>x.some(F=>F.choices.includes(w)));if(!_||y===void 0)return!1;let S=x.filter(w=>w.choices.includes(y)),P=S.find(w=>U(w,v).includes(y))??S.find(w=>U(w,v).length<w.maxValue)??S[0],k=JSON.stringify(go(P,U(P,v),y));return p(_,w=>({...w,[P.name]:k})),!0}return{open:_,closable:!f,setOpen:g=>i(g?.name),of:l,revise:p,tapped:x,pickable:x.flatMap(g=>{let y=U(g,v);return g.maxValue>1&&y.length>=g.maxValue?y:g.choices}),picked:x.flatMap(g=>U(g,v)),pick:b}}function go({choices:e,maxValue:t},n,o){let a=r=>r.filter(s=>s===o).length;return a(n)<a(e)&&n.length<t?[...n,o]:t===1&&!n.includes(o)?[o]:n.filter(r=>r!==o)}import{form as _o,OptionType as vo}from"./turnhall.js";var bo=1e3;function on({forms:e,drafts:t,play:n}){let o=$(!1),{open:a}=t,r=e.filter(l=>!ie(l)&&l!==a);async function s(l){if(o.current)return;let p=l.fields.map(f=>[f.name,te(f,t.of(l))]),[u="",m=""]=p[0]??[],h=ie(l);if(h&&!m.trim())return;h&&t.revise(l,()=>({[u]:""})),o.current=!0;let d=await n(_o(l.name,Object.fromEntries(p)));o.current=!1,d&&!h&&(t.revise(l,()=>({})),t.setOpen(void 0)),!d&&h&&t.revise(l,f=>({[u]:f[u]?`${m} ${f[u]}`:m}))}let i=l=>({form:l,drafts:t,onSubmit:p=>{p.preventDefault(),s(l)}});return c(E,{children:[e.filter(ie).map(l=>c(yo,{...i(l)},l.name)),a&&c(xo,{...i(a)},a.name),r.length>0&&c("div",{class:"row moves",children:r.map(l=>c("button",{type:"button",onClick:()=>t.setOpen(l),children:[L(l.name),"\u2026"]},l.name))})]})}function yo({form:e,drafts:t,onSubmit:n}){let[o]=e.fields;if(!o)return null;let a=L(e.name);return c("form",{class:"joined","aria-label":a,onSubmit:n,children:[c("input",{"aria-label":a,placeholder:e.help||o.help,value:te(o,t.of(e)),maxLength:bo,autocomplete:"off",enterkeyhint:"send",onInput:({currentTarget:{value:r}})=>t.revise(e,()=>({[o.name]:r}))}),c("button",{type:"submit",onMouseDown:r=>r.preventDefault(),children:a})]})}function xo({form:e,drafts:t,onSubmit:n}){let[o,a]=[L(e.name),t.of(e)],r=e.fields.some(i=>i.type===vo.PICK&&U(i,a).length<i.minValue),s=e.help&&e.fields.length===1&&t.tapped.length===1;return c("form",{class:"move-form","aria-label":o,onSubmit:n,children:[e.help&&!s&&c("small",{children:e.help}),c(en,{options:e.fields.filter(i=>!t.tapped.includes(i)),entered:a,onChange:i=>t.revise(e,()=>i)}),c("div",{class:"row",children:[t.tapped.map(i=>c("p",{class:"field","aria-live":"polite",children:[s?e.help:`Tap the ${i.name.replaceAll("_"," ")}.`,c("small",{children:Qe(U(i,a).length,i)})]},i.name)),c("button",{type:"submit",class:"primary","aria-disabled":r,children:o}),t.closable&&c("button",{type:"button",class:"quiet",onClick:()=>t.setOpen(void 0),children:"Cancel"})]})]})}var Ee="[data-stop]",wo={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]};function an(e){for(let t of e.querySelectorAll(".zone")){let n=[...t.querySelectorAll(Ee)],o=n.find(s=>s.hasAttribute("data-target")),r=n.find(s=>s.hasAttribute("data-visited"))??o??(t.matches(".board")?n[0]:void 0);for(let s of n){let i=s===r?"0":"-1";s.getAttribute("tabindex")!==i&&s.setAttribute("tabindex",i)}}}function sn(e){let t=e.target.closest(Ee),n=[...t?.closest(".zone")?.querySelectorAll(Ee)??[]],o=wo[e.key];if(!t||!(o||e.key==="PageDown"||e.key==="PageUp"))return;e.preventDefault(),e.key==="PageUp"&&n.reverse();let a=n.indexOf(t),r=[...n.slice(a+1),...n.slice(0,a)],s=o?ko(t,r,o):r.find(i=>i.hasAttribute("data-target"));if(s){for(let i of n)i.toggleAttribute("data-visited",i===s);t.tabIndex=-1,s.tabIndex=0,s.focus()}}function ko(e,t,[n,o]){let a=rn(e);return t.flatMap(s=>{let i=rn(s),[l,p]=[i.x-a.x,i.y-a.y],[u,m]=[l*n+p*o,Math.abs(l*o+p*n)];return u>2?[{stop:s,cost:u+2.5*m}]:[]}).sort((s,i)=>s.cost-i.cost)[0]?.stop}function rn(e){let{x:t,y:n,width:o,height:a}=e.getBoundingClientRect();return{x:t+o/2,y:n+a/2}}function Te(e){let t=a=>e.querySelector(a),n=e.activeElement;if(!n?.matches(":focus-visible"))return()=>{};let o=t(".asked");return()=>{!o&&!t("[data-target]")&&t(".asked")?t(".asked button")?.focus():(!n.isConnected||n.matches(".frame"))&&((n.matches("input")?t(".controls input"):null)??t(`${Ee}[data-target]`)??t(".controls button")??t(".frame"))?.focus({preventScroll:!0})}}import{ItemKind as cn}from"./turnhall.js";function V({scene:e,marks:t},n,o=[]){let a=[n,...o.map(s=>s.id)],r=s=>a.some(s)?"":void 0;return{"data-id":n,"data-target":r(s=>t.targets.has(s)),"data-start":r(s=>t.starts.has(s)),"data-chosen":r(s=>t.chosen.has(s)),"data-hint":r(s=>t.hinted.includes(s)),"data-last":r(s=>e.lastMove.includes(s)),"data-winning":r(s=>e.winning.includes(s))}}function Y(e,t,n,o=[]){let a=V(e,t,o),r=i=>a[i]!==void 0,s=[r("data-target")&&"can be chosen",r("data-hint")&&"hint",r("data-last")&&"last move",r("data-winning")&&"winning"];return{...a,"data-stop":"",role:"button","aria-label":[n,...s].filter(Boolean).join(", "),"aria-disabled":!(r("data-target")||r("data-start")||r("data-chosen"))||void 0,"aria-pressed":r("data-chosen")||void 0}}var se=e=>e.kind!==cn.UNSPECIFIED&&e.kind in cn,Je=({label:e,items:t})=>[e,...t.filter(se).map(n=>n.label)].join(", ");function ln(e){let t=new Map;for(let n of e?.zones??[]){let o=[...n.items,...n.places.flatMap(a=>a.items)];for(let{id:a,label:r}of[n,...n.links,...o])t.set(a,r);for(let a of n.places)t.set(a.id,Je(a))}return t}import{ItemKind as xn,ZoneKind as q}from"./turnhall.js";var dn=["#3d9be9","#f2a51a","#22b88a","#e8608f","#9b7bf0","#e2593b","#a9c93a","#4fd0dd"],Mo="#e9dcc0",et=["M0-42a42 42 0 1 0 0 84 42 42 0 0 0 0-84z","M-6-44q6-6 12 0L44-6q6 6 0 12L6 44q-6 6-12 0L-44 6q-6-6 0-12z","M-6-43q6-9 12 0L45 25q5 11-7 11h-76q-12 0-7-11z","M-28-37h56q9 0 9 9v56q0 9-9 9h-56q-9 0-9-9v-56q0-9 9-9z","M0-46L14-19 45-14 23 9 28 40 0 26-28 40-23 9-45-14-14-19z","M-16-42h32v26h26v32H16v26h-32V16h-26v-32h26z","M-6 43q6 9 12 0L45-25q5-11-7-11h-76q-12 0-7 11z","M-23-39h46L45 0 23 39h-46L-45 0z"],Pe=et[0],So=4.5;function un({colours:e}){let[t,n,o]=e,a=t&&n&&!o&&Eo(t,n)>=So,r=s=>e[s]??dn[s%dn.length];return{colour:(s,i)=>i||(s===void 0?Mo:r(s)),shape:s=>s===void 0||a?void 0:et[s%et.length]}}var ce=e=>tt(e)<.18,Ce=e=>({"--colour":e,"--on-colour":ce(e)?"#fff6e4":"#231f2e"});function Eo(e,t){let[n,o]=[tt(e)+.05,tt(t)+.05];return Math.max(n/o,o/n)}function tt(e){let t=n=>(Number.parseInt(e.slice(n,n+2),16)/255)**2.2;return .2126*t(1)+.7152*t(3)+.0722*t(5)}import{ZoneKind as To}from"./turnhall.js";var Po=Math.sqrt(3)/2,Co=2/Math.sqrt(3);function Q(e,{x:t,y:n,width:o,height:a}){return e.kind!==To.HEXES?{x:t,y:n,width:o,height:a}:{x:t,y:n*Po,width:o,height:a*Co}}var K=({x:e,y:t,width:n,height:o})=>({x:e+n/2,y:t+o/2});function pn(e){if(e.length===0)return{x:0,y:0,width:1,height:1};let[t,n]=[Math.min(...e.map(r=>r.x)),Math.min(...e.map(r=>r.y))],o=Math.max(...e.map(r=>r.x+r.width)),a=Math.max(...e.map(r=>r.y+r.height));return{x:t,y:n,width:o-t,height:a-n}}var N=({x:e,y:t,width:n,height:o},a)=>({x:e-a,y:t-a,width:n+2*a,height:o+2*a}),nt=(e,t)=>({left:`${(e.x-t.x)/t.width*100}%`,top:`${(e.y-t.y)/t.height*100}%`,width:`${e.width/t.width*100}%`,height:`${e.height/t.height*100}%`});function fn(e){let t=[...e].sort((r,s)=>r.x-s.x||r.y-s.y),[n,o]=[t[0],t.at(-1)];if(!n||!o||e.length<3)return;let a=({x:r,y:s})=>Math.abs((r-n.x)*(o.y-n.y)-(s-n.y)*(o.x-n.x));return e.every(r=>a(r)<.01)?[n,o]:void 0}import{ItemKind as rt,ZoneKind as _n}from"./turnhall.js";import{ItemKind as H}from"./turnhall.js";var D=(e,t,n)=>`M${e-n} ${t}a${n} ${n} 0 1 0 ${2*n} 0a${n} ${n} 0 1 0 ${-2*n} 0z`,le="M22 89v-5q0-7 8-7h40q8 0 8 7v5z",Oo={shapes:["M46.5 7h7v7h7v7h-7v12h-7V21h-7v-7h7z","M50 28c7 0 10 6 9 13l-9 20-9-20c-1-7 2-13 9-13z","M31 77c0-11-17-16-17-29 0-9 7-14 15-14 10 0 17 8 21 19 4-11 11-19 21-19 8 0 15 5 15 14 0 13-17 18-17 29z",le],lines:"M50 55v12M34 69q16-4 32 0"},$o={shapes:["M30 77L14 32l18 22-1-33 13 30 6-35 6 35 13-30-1 33 18-22-16 45z",D(13,29,5)+D(30,18,5)+D(50,13,5)+D(70,18,5)+D(87,29,5),le],lines:"M33 68q17-5 34 0"},zo={shapes:["M30 77l4-37h32l4 37z","M26 16h11v8h7.5v-8h11v8H63v-8h11v18l-8 8H34l-8-8z",le],lines:"M33 34h34M36 69h28"},Io={shapes:["M33 77q6-5 7-13h20q1 8 7 13z","M50 19c11 9 20 19 20 30 0 7-4 12-9 15H39c-5-3-9-8-9-15 0-11 9-21 20-30z",D(50,15,5.5),"M37 61h26a3.5 3.5 0 0 1 0 7H37a3.5 3.5 0 0 1 0-7z",le],lines:"M50 35v17M42 43h16"},Do={shapes:["M31 77c0-13 14-17 17-30-5 4-11 4-15 7-3 3-5 7-10 5-5-1-10-5-8-11 4-8 9-13 12-20 2-4 5-6 8-7l1-11 10 9c23 1 33 24 29 58z",le],lines:"M35 32l-1.5 2.5M21 50l1-1M54 28c11 7 14 22 13 41"},Fo={shapes:["M33 78c7-7 10-16 10-27h14c0 11 3 20 10 27z",D(50,32,12.5),"M38 44h24a4 4 0 0 1 0 8H38a4 4 0 0 1 0-8z","M26 89v-5q0-7 8-7h32q8 0 8 7v5z"],lines:""},hn=new Map([..."\u2654\u2655\u2656\u2657\u2658\u2659\u265A\u265B\u265C\u265D\u265E\u265F"].map((e,t)=>[e,[Oo,$o,zo,Io,Do,Fo][t%6]])),Ro="M27 27l46 46M73 27L27 73",Lo=D(50,50,26),mn=new Map([["\u2715",Ro],["\u25EF",Lo]]),gn=new Map([["\u2660","M50 4C38 24 9 38 9 59c0 20 26 26 37 9-1 13-5 21-12 27h32c-7-6-11-14-12-27 11 17 37 11 37-9C91 38 62 24 50 4z"],["\u2665","M50 94C38 74 6 56 6 32 6 6 42 1 50 28 58 1 94 6 94 32c0 24-32 42-44 62z"],["\u2666","M50 3Q66 30 87 50 66 70 50 97 34 70 13 50 34 30 50 3z"],["\u2663",`${D(50,26,21)}${D(26,59,21)}${D(74,59,21)}M42 42l4 24q0 20-12 29h32q-12-9-12-29l4-24z`],["\u2605","M50 4l14 30 33 4-24 23 6 33-29-16-29 16 6-33L3 38l33-4z"],["\u{1F451}","M14 68L4 24l27 20L50 10l19 34 27-20-10 44zM14 75h72v11H14z"]]),ot=e=>e.replace(/\ufe0e|\ufe0f/g,"");var Ho="#c22a26",Ao="#231f2e",Bo=["","4","26","246","0268","02468","023568"],Oe=e=>e.kind===H.CARD&&!e.glyph&&!e.picture&&!e.caption;function ue({item:e,drawing:t,copy:n}){let{kind:o,owner:a,glyph:r,picture:s,caption:i,colour:l,count:p}=e,[u,m]=Wo[o]??[];if(!m)return null;let h=(o===H.PIECE||o===H.CARD)&&n===void 0,d=o===H.DIE?p:"";return c("span",{class:`face ${u} ${Oe(e)?"down":""} ${h&&p===0?"none":""}`,style:Ce(t.paint.colour(a,l)),"data-item":n?`${e.id}/${n}`:e.id,"data-look":[o,o===H.CARD||a,r,s,l,d,i],children:[c(m,{item:e,drawing:t}),h&&p!==void 0&&p!==1&&c("b",{class:"count",children:p})]})}function No({item:e,drawing:t}){return c(E,{children:[e.picture?c($e,{item:e,drawing:t}):qo(e,t),e.picture&&c(A,{owner:e.owner,drawing:t}),e.caption&&c("span",{class:"caption",children:e.caption})]})}function qo(e,{paint:t}){let n=ot(e.glyph),[o,a,r]=[hn.get(n),mn.get(n),t.shape(e.owner)],s=ce(t.colour(e.owner,e.colour))?"dark":"light";if(o)return c("svg",{class:`figure ${s}`,viewBox:"0 0 100 100","aria-hidden":"true",children:[o.shapes.map(l=>c("path",{d:l})),c("path",{class:"lines",d:o.lines}),r&&c("path",{class:"emblem",d:r,transform:"translate(84 84) scale(.28)"})]});if(a)return c("svg",{class:"stroke",viewBox:"0 0 100 100","aria-hidden":"true",children:[c("path",{class:"under",d:a}),c("path",{d:a})]});let i=n&&r||Pe;return c(E,{children:[c("svg",{class:`disc ${s}`,viewBox:"-50 -50 100 100","aria-hidden":"true",children:[c("path",{class:"side",d:i,transform:"translate(0 3)"}),c("path",{class:"top",d:i,transform:"translate(0 -2)"}),!n&&r&&c("path",{class:"groove",d:r,transform:"translate(0 -2) scale(.55)"}),i===Pe&&c("path",{class:"shine",d:"M-31-15a33 33 0 0 1 20-18"})]}),n&&c(de,{text:n})]})}function jo({item:e,drawing:t}){if(Oe(e))return c(A,{owner:e.owner,drawing:t});let n=ot(e.glyph),[,o,a]=n.match(/^([^♠♥♦♣]{1,2})([♠♥♦♣])$/)??[],r=e.colour||(/[♥♦]/.test(n)?Ho:Ao),s=Math.max(...e.caption.split(/\s/).map(i=>i.length));return c(E,{children:[o&&e.caption&&c("span",{class:"caption",children:e.caption}),c("span",{class:"print",style:{color:r,"--word":s},children:[e.picture?c($e,{item:e,drawing:t}):o&&a?c(E,{children:[c("span",{class:"index",children:[o,c(de,{text:a})]}),c("span",{class:"suit",children:c(de,{text:a})})]}):n&&c(de,{text:n}),!o&&e.caption&&c("span",{class:"words",children:e.caption}),c(A,{owner:e.owner,drawing:t})]})]})}function Uo({item:e,drawing:t}){let n=e.glyph||e.picture?void 0:Bo[e.count??-1];return c(E,{children:[e.picture&&c($e,{item:e,drawing:t}),n?c("svg",{viewBox:"-1 -1 4 4","aria-hidden":"true",children:[...n].map(Number).map(o=>c("circle",{cx:o%3,cy:Math.floor(o/3),r:.37}))}):!e.picture&&c(de,{text:e.glyph||String(e.count??"?")}),e.caption&&c("span",{class:"caption",children:e.caption})]})}function Ko({item:e,drawing:t}){return c(E,{children:[c(A,{owner:e.owner,drawing:t}),e.picture?c($e,{item:e,drawing:t}):e.glyph,c("b",{children:e.count}),e.caption&&c("span",{children:e.caption})]})}function Zo({item:e,drawing:t}){return c(E,{children:[c(A,{owner:e.owner,drawing:t}),e.caption]})}var Wo={[H.PIECE]:["piece",No],[H.CARD]:["card",jo],[H.DIE]:["die",Uo],[H.COUNTER]:["counter",Ko],[H.TEXT]:["text",Zo]};function de({text:e}){let t=gn.get(e);return t?c("svg",{class:"sign",viewBox:"0 0 100 100","aria-hidden":"true",children:c("path",{d:t})}):c("span",{class:"glyph",style:{"--letters":[...e].length},children:e})}function $e({item:e,drawing:t}){return c("img",{src:t.server.replace(/\/$/,"")+e.picture,alt:"",draggable:!1})}function A({owner:e,drawing:t}){if(e===void 0)return null;let{paint:n}=t;return c("svg",{class:"seat-mark",viewBox:"-50 -50 100 100","aria-hidden":"true",children:c("path",{d:n.shape(e)??Pe,fill:n.colour(e)})})}var Go=9;function vn({zone:e,drawing:t}){let n=e.items.filter(se),o={[_n.FAN]:"fan",[_n.PILE]:"pile"}[e.kind]??"line",a=o==="pile"?n.slice(-1):n,{targets:r,starts:s,chosen:i}=t.marks,l=a.filter(({id:d})=>r.has(d)||s.has(d)||i.has(d)),p=l.length>0,u=[o,a.every(Oe)&&"hidden",o==="pile"&&n.length>1&&"deep",l.some(d=>d.kind===rt.CARD)&&"offering"],m=Math.ceil(a.length/Math.ceil(a.length/Go))||1,h=r.has(e.id)||i.has(e.id);return c("div",{class:"zone group",role:"group","aria-label":e.label,...V(t,e.id),children:[c(at,{zone:e,drawing:t}),c("div",{class:`items ${u.filter(Boolean).join(" ")}`,style:{"--count":a.length||1,"--columns":m},children:[a.map(d=>{let f=d.kind===rt.TEXT||d.kind===rt.COUNTER;return c("span",{class:`item ${f?"worded":""}`,style:{"--caption":d.caption.length},...Y(t,d.id,d.label),...p?{}:{role:"img","aria-disabled":void 0},children:c(ue,{item:d,drawing:t})},d.id)}),o==="pile"&&n.length>1&&a[0]?.count===void 0&&c("b",{class:"count",children:n.length}),a.length===0&&(h||e.owner===void 0)&&c("span",{class:"vacant"})]}),h&&c(it,{zone:e,drawing:t})]})}function at({zone:e,drawing:t}){return e.label?c("p",{class:"heading","aria-hidden":"true",children:[c(A,{owner:e.owner,drawing:t}),c("span",{children:e.label})]}):null}function it({zone:e,drawing:t}){return c("span",{class:"whole",...Y(t,e.id,e.label||e.id),"data-id":void 0})}import{ZoneKind as B}from"./turnhall.js";function bn({zone:e,drawing:t,field:n,rim:o}){let a=new Set(e.links.flatMap(r=>[r.start,r.end]));return c(E,{children:[e.kind!==B.HEXES&&c("rect",{class:"slab",...N(n,o),rx:o*1.2}),e.kind===B.CROSSINGS&&c(Yo,{zone:e,field:n}),e.places.map(r=>{let{owner:s}=r,i=s===void 0?void 0:{"--owner":t.paint.colour(s)};return c("g",{class:i&&"owned",style:i,children:Xo(e,r,n,a.has(r.id))},r.id)})]})}function Xo(e,t,n,o){let a=Q(e,t),{x:r,y:s,width:i,height:l}=a,p=K(a),u=Math.round(r+(e.kind===B.SPIKES?0:s))%2?"dark":"light";switch(e.kind){case B.SQUARES:return c("rect",{class:"cell",...N(a,-.025),rx:.07});case B.CHEQUERS:return c("rect",{class:`cell ${u}`,...a});case B.HOLES:return c("rect",{class:"cell",...N(a,-.08),rx:Math.min(i,l)/2-.08});case B.HEXES:{let[m,h]=[i/2,l/4],d=`M${p.x} ${s}l${m} ${h}v${2*h}l${-m} ${h}l${-m} ${-h}v${-2*h}z`;return c("path",{class:"cell",d})}case B.SPIKES:{if(!Vo(t))return c("rect",{class:"cell tray",...N(a,-.04),rx:.1});let[m,h]=ze(a,n)?[s,s+l*.94]:[s+l,s+l*.06],d=ze(a,n)===(u==="dark")?"dark":"light";return c("path",{class:`cell ${d}`,d:`M${r} ${m}h${i}L${p.x} ${h}z`})}default:return t.owner!==void 0&&!o?c("rect",{class:"cell area",...N(a,-.06),rx:.1}):e.kind===B.CROSSINGS?null:o?c("circle",{class:"cell dot",cx:p.x,cy:p.y,r:.13}):c("rect",{class:"cell spot",...N(a,-.08),rx:.42})}}var Vo=e=>e.owner===void 0&&e.height>=2*e.width,ze=(e,t)=>K(e).y<K(t).y;function Yo({zone:e,field:t}){let n=new Set(e.places.map(({x:a,y:r})=>`${a} ${r}`)),o=e.places.map(({x:a,y:r})=>{let s=`M${a+.5} ${r+.5}`;return(n.has(`${a+1} ${r}`)?`${s}h1`:"")+(n.has(`${a} ${r+1}`)?`${s}v1`:"")});return c(E,{children:[c("path",{class:"grid",d:o.join("")}),Qo(t).map(([a,r])=>c("circle",{class:"dot",cx:t.x+a+.5,cy:t.y+r+.5,r:.1}))]})}function Qo({width:e,height:t}){if(e!==t||e<9||e%2===0)return[];let[n,o]=[e<13?2:3,(e-1)/2],a=[n,o,e-1-n];return a.flatMap(r=>a.map(s=>[r,s])).filter(([r,s])=>e>=19||r===o==(s===o))}function yn({zone:e,field:t,rim:n,size:o}){let a=e.kind===B.HEXES,r=p=>e.places.filter(u=>u.y===p),s=n+o*.8,i=a?t.y-s*.7:t.y+t.height+s,l=(p,u,m)=>c("text",{transform:`translate(${u} ${m}) scale(${o/16})`,children:p});return c("g",{class:"edge-names",children:[e.columns.map((p,u)=>l(p,u+.5,i)),e.rows.map((p,u)=>{let m=a?r(u).map(d=>Q(e,d)):[],[h]=m.sort((d,f)=>d.x-f.x);return l(p,(h??t).x-s,h?K(h).y:u+.5)})]})}var Jo={[q.SQUARES]:["squares","#f0e0bd",.06],[q.CHEQUERS]:["chequers","#b5835a",.04],[q.CROSSINGS]:["crossings","#e3b96f",.12],[q.HOLES]:["holes","#2f5fc9",.14],[q.SPIKES]:["spikes","#2c6650",.14],[q.HEXES]:["hexes","#e6cf9f",.04]},er=["points","#e8cb94",.14],tr=18;function wn({zone:e,drawing:t}){let[n,o,a]=Jo[e.kind]??er,r=e.colour||o,s=new Map(e.places.map(g=>[g.id,Q(e,g)])),i=pn([...s.values()]),l=Math.max(i.width,i.height)*(e.rows.length>13?.026:.032),p=nr(e,N(i,a),l*1.5),u=`${p.x} ${p.y} ${p.width} ${p.height}`,{targets:m,choosing:h,hinted:d}=t.marks,f=e.places.filter(g=>g.items.length===0),_=!h&&f.filter(({id:g})=>m.has(g)).length>.7*f.length,v=g=>g.flatMap(y=>{let S=e.places.find(P=>P.id===y||P.items.some(k=>k.id===y));return S?[K(Q(e,S))]:[]}),b=e.places.some(g=>g.items.some(y=>y.picture))?void 0:fn(v(t.scene.winning));return c("div",{class:`zone board ${n} ${ce(r)?"dark":""} ${_?"quiet":""}`,role:"group","aria-label":e.label||"The board",style:{"--surface":r,"--across":p.width,"--down":p.height},...V(t,e.id),children:[c(at,{zone:e,drawing:t}),c("div",{class:"room",children:c("div",{class:"field-of-play",children:[c("svg",{class:"surface",viewBox:u,"aria-hidden":"true",children:[c(bn,{zone:e,drawing:t,field:i,rim:a}),c(yn,{zone:e,field:i,rim:a,size:l})]}),e.links.map(g=>c(rr,{link:g,boxes:s,whole:p,drawing:t},g.id)),e.places.map(g=>c(ar,{zone:e,place:g,field:i,whole:p,drawing:t},g.id)),c("svg",{class:"overlay",viewBox:u,"aria-hidden":"true",children:[b&&c("path",{class:"winning-line",d:kn(b)}),c(or,{points:v(d)})]})]})}),m.has(e.id)&&c(it,{zone:e,drawing:t})]})}function nr({kind:e,columns:t,rows:n},o,a){let[r,s]=[n.length>0?a:0,t.length>0?a:0],i=e===q.HEXES?o.y-s:o.y;return{x:o.x-r,y:i,width:o.width+r*1.2,height:o.height+s}}var kn=e=>`M${e.map(({x:t,y:n})=>`${t} ${n}`).join("L")}`;function or({points:e}){let[t,n]=e.slice(-2);if(!t||!n)return null;let o=Math.atan2(n.y-t.y,n.x-t.x)*180/Math.PI;return c("g",{class:"arrow",children:[c("path",{d:kn(e)}),c("path",{d:"M-.2-.2L.06 0-.2.2z",transform:`translate(${n.x} ${n.y}) rotate(${o})`})]})}function rr({link:e,boxes:t,whole:n,drawing:o}){let[a,r]=[t.get(e.start),t.get(e.end)].map(f=>f&&K(f));if(!a||!r)return null;let[s,i]=[r.x-a.x,r.y-a.y],[l,p]=[Math.hypot(s,i),.5],u={x:a.x+(s-l)/2,y:a.y+(i-p)/2,width:l,height:p},{id:m,owner:h}=e,d=h!==void 0||o.marks.targets.has(m);return c("span",{class:`link ${h===void 0?"":"owned"}`,style:{...nt(u,n),...Ce(o.paint.colour(h)),rotate:`${Math.atan2(i,s)}rad`},...d?Y(o,m,e.label):V(o,m),children:o.paint.shape(h)&&c(A,{owner:h,drawing:o})})}function ar(e){let{zone:t,place:n,field:o,whole:a,drawing:r}=e,s=Q(t,n),i=n.items.filter(se),l=t.kind===q.SPIKES&&i.every(_=>_.kind===xn.PIECE),p=t.kind===q.HOLES&&i.length===1&&ir(i[0]),u=l?`stack ${ze(s,o)?"hangs":""}`:p?"pit":"spread",m=i.filter(({id:_})=>r.marks.targets.has(_)).length>1,h=i.reduce((_,v)=>_+(v.count??1),0),d=Math.max(1,Math.floor(n.height/n.width)),f=_=>{let v=l?Math.ceil(d/i.length):p?tr:void 0;return v===void 0?c(ue,{item:_,drawing:r}):Array.from({length:Math.min(_.count??1,v)},(x,b)=>c("span",{class:"copy",style:{"--copy":b},children:c(ue,{item:_,drawing:r,copy:b})}))};return c("div",{class:`place ${u} ${i.length>0?"filled":""}`,style:{...nt(s,a),...sr(n,l?1:i.length)},...m?V(r,n.id):Y(r,n.id,Je(n),i),children:[i.length===0&&r.paint.shape(n.owner)&&c(A,{owner:n.owner,drawing:r}),i.map(_=>c("span",{class:"item",...m?Y(r,_.id,_.label):{"data-id":_.id},children:f(_)},_.id)),(p||l&&h>d)&&c("b",{class:"count",children:h})]})}var ir=e=>e.kind===xn.PIECE&&e.count!==void 0;function sr({width:e,height:t},n){let o=Math.max(1,Math.min(n,Math.ceil(Math.sqrt(n*e/t))));return{"--wide":e/o,"--high":t/Math.max(1,Math.ceil(n/o))}}var Ie=["roomy","snug","tight","overgrown"];function Sn(e){J(()=>Mn(e.current)),qt(()=>{let t=e.current?.clientWidth,n=new ResizeObserver(()=>{!e.current||e.current.clientWidth===t||(t=e.current.clientWidth,requestAnimationFrame(()=>Mn(e.current,Ie[0])))});return e.current&&n.observe(e.current),()=>n.disconnect()},[e])}function Mn(e,t=e?.dataset.fit??Ie[0]){if(e)for(let n of Ie.slice(Ie.indexOf(t))){e.dataset.fit=n;let o=[...e.children].filter(a=>a.matches(".band, .zone")).at(-1);if(!(o instanceof HTMLElement)||o.offsetTop+o.offsetHeight<=e.clientHeight-3)return}}var cr=8,En=400,lr=22;function Tn({onTouch:e,canDrag:t}){let n=$(void 0),o=$(!1),a=$(-1/0);function r(i,l,p){if(!l||l.matches(".shield"))return;let u=l.closest(".place")?.getBoundingClientRect().width??1/0,m=o.current&&u<lr;e(De(l),{earlier:p,unsure:m})&&dr(i.currentTarget,i)}function s(){n.current?.face.classList.remove("dragged"),n.current?.face.style.removeProperty("translate")}return{onClick(i){n.current?.begun||r(i,i.target),n.current=void 0},onPointerDown({target:i,clientX:l,clientY:p,button:u,pointerType:m}){o.current=m==="touch";let h=De(i),f=[...i.closest(".place, .group .item")?.querySelectorAll(".face")??[]].at(-1),_=f&&u===0&&t(h);n.current=_?{touch:h,face:f,x:l,y:p,begun:!1}:void 0},onPointerMove(i){let l=n.current;if(!l||i.buttons===0)return;let[p,u]=[i.clientX-l.x,i.clientY-l.y];!l.begun&&Math.hypot(p,u)<cr||(l.begun||(l.begun=!0,i.currentTarget.setPointerCapture(i.pointerId),l.face.classList.add("dragged"),e(l.touch,{earlier:[]})),l.face.style.translate=`${p}px ${u}px`)},onPointerUp(i){let l=n.current;if(!l?.begun)return;s();let u=i.currentTarget.getRootNode().elementFromPoint(i.clientX,i.clientY);u&&De(u)[0]!==l.touch[0]&&r(i,u,[l.touch]),setTimeout(()=>{n.current===l&&(n.current=void 0)})},onPointerCancel(){s(),n.current=void 0},onKeyDown(i){if(i.key!=="Enter"&&i.key!==" ")return a.current=-1/0,sn(i);i.preventDefault(),!(i.repeat||i.timeStamp<a.current+En)&&e(De(i.target))&&(a.current=i.timeStamp)}}}function De(e){let t=e.closest(".place[data-stop]"),n=[...t?.querySelectorAll("[data-id]")??[]].reverse(),o=t??e.closest("[data-id]");for(;o;o=o.parentElement?.closest("[data-id]")??null)n.push(o);return n.map(a=>a.getAttribute("data-id")??"")}function dr(e,{clientX:t,clientY:n}){let{x:o,y:a}=e.getBoundingClientRect(),r=Object.assign(document.createElement("span"),{className:"shield"});Object.assign(r.style,{left:`${t-o}px`,top:`${n-a}px`}),e.append(r),setTimeout(()=>r.remove(),En)}function Cn({scene:e,seat:t,seats:n,server:o,marks:a,...r}){let s=$(null);Sn(s);let i=Tn(r);J(()=>{s.current&&an(s.current)});let l={scene:e,marks:a,server:o,paint:un(e)},p=t??0,u=({owner:f=0})=>(f-p+(n||1e3))%(n||1e3),h={far:e.zones.filter(({owner:f})=>f!==void 0&&f!==p).sort((f,_)=>u(f)-u(_)),middle:e.zones.filter(({owner:f})=>f===void 0),near:e.zones.filter(({owner:f})=>f===p)},d=[e.zones.some(pe)&&"with-board",a.choosing&&"choosing"];return c("section",{class:`table ${d.filter(Boolean).join(" ")}`,style:{"--boards":e.zones.filter(pe).length},part:"table","aria-label":"The table",ref:s,"data-guards-itself":!0,...i,children:Object.entries(h).map(([f,_])=>ur(f,_,l))})}var pe=e=>e.places.length>0;function ur(e,t,n){return Pn(t,(o,a)=>!pe(o)&&!pe(a)).map((o,a)=>{let[r]=o;return pe(r)?c(wn,{zone:r,drawing:n},r.id):c("div",{class:`band ${e}`,children:Pn(o,(s,i)=>s.owner===i.owner).map(s=>c("div",{class:"seat",children:s.map(i=>c(vn,{zone:i,drawing:n},i.id))},s[0].owner))},a)})}function Pn(e,t){let n=[];for(let o of e){let a=n.at(-1);a&&t(a[0],o)?a.push(o):n.push([o])}return n}function fe(e,t){let[n,o,a]=[new Set,new Set,new Set],r=new Map;for(let i of e){let l=i.ids.length>0?On(i,t):void 0;if(l){for(let p of i.ids)t.some(u=>u.includes(p))&&o.add(p);for(let p of i.anyOrder?l:l.slice(0,1))n.add(p);l.length>0?a.add(i.notation):r.has(i.notation)||r.set(i.notation,i)}}let s=[...a].some(i=>!r.has(i));return{next:n,chosen:o,complete:[...r.values()],goesOn:s}}function On(e,t){let n=[...e.ids];for(let o of t){let a=e.anyOrder?n:n.slice(0,1),r=o.find(s=>a.includes(s));if(r===void 0)return;n.splice(n.indexOf(r),1)}return n}var st=(e,t)=>e.some(n=>n.ids.length>0&&On(n,t));function $n(e,t,n){let o=t.filter(r=>r[0]!==n[0]);return[[...t,n],o.length<t.length?o:[n]].find(r=>st(e,r))??[]}function zn({text:e,palette:t}){let n=e.split(`
`),o={"--columns":Math.max(...n.map(a=>a.length)),"--rows":n.length};return c("section",{class:"text-board","aria-label":"The board",style:o,children:c("pre",{children:pr(e,t)})})}function pr(e,t){let n=Object.keys(t).filter(Boolean);return n.length===0?e:e.split(Wt(n)).map((o,a)=>a%2?c("b",{style:{"--shade":t[o]},children:o}):o)}function In({match:e,hint:t,palette:n,disabled:o,server:a,sending:r,play:s}){let{scene:i}=e,l=$(null),p=l.current?.getRootNode();J(p instanceof ShadowRoot?Te(p):()=>{});let u=Ge(()=>ln(i),[i]),[m,h]=o?[[],[]]:[e.legalMoves,e.forms],d=o?[]:i?.taps??[],f=nn(h,m.length>0,u,d),[_,v]=X([]),x=st(d,_)?_:[];x!==_&&_.length>0&&!o&&v([]);let b=fe(d,x);function g(w){v([]);let F=m.find(z=>z.notation===w);return s(F??{$typeName:"turnhall.v1.Move",notation:w})}function y(w,{earlier:F=x,unsure:z=!1}={}){if(r||f.pick(w))return!1;let R=z&&F.at(-1)?.[0]===w[0]&&b.complete.length===1,I=R?[...F.slice(0,-1),w]:$n(d,F,w),{complete:C,goesOn:ge}=fe(d,I),[vt,Xn]=C,bt=vt&&!Xn&&!ge&&I.at(-1)===w&&(R||!z);return bt?g(vt.notation):v(I),!!bt}let S=x.length>0?fe(d,[]).next:b.next,P={targets:new Set([...b.next,...f.pickable]),starts:S,chosen:new Set([...b.chosen,...f.picked]),hinted:d.find(w=>w.notation===t&&w.ids.length>0)?.ids??[],choosing:x.length>0},k=e.seat!==void 0&&!e.outcome;return c("div",{class:"frame",ref:l,tabIndex:-1,"aria-busy":r,onKeyDown:w=>w.key==="Escape"&&v([]),children:[i?c(Cn,{scene:i,seat:e.seat,seats:e.players.length,server:a,marks:P,onTouch:y,canDrag:w=>fe(d,[w]).goesOn&&!fr(w,f.pickable)}):c(zn,{text:e.board,palette:n}),c("slot",{}),k&&c(Xt,{match:e,moves:m,taps:d,hint:t,disabled:o,chosen:x.map(w=>u.get(w[0]??"")??""),narrowed:b,send:g,cancel:()=>v([]),children:c(on,{forms:h,drafts:f,play:s})})]})}var fr=(e,t)=>e.some(n=>t.includes(n));var ft="button, a[href], summary, [role=button], label:has([type=radio],[type=checkbox])",Dn="[data-repeatable], [data-guards-itself]",ct="[data-guards-itself]",Fn="[aria-busy=true]",lt=new WeakMap,Fe=new Set,Re={x:0,y:0,time:-1/0,region:null},dt=-1/0,Rn=-1/0,he,ut=!1;function Ln(e){let t=new MutationObserver(()=>Le(!ut));t.observe(e,{subtree:!0,childList:!0,characterData:!0,attributeFilter:["aria-label","aria-disabled","href","class","open"]}),Fe.add(e);for(let[n,o]of hr)addEventListener(n,o,!0);return()=>{t.disconnect(),Fe.delete(e)}}var hr=Object.entries({scroll:()=>Le(!1),resize:()=>Le(!1),pointerdown:e=>he=e.timeStamp,pointercancel:()=>he=void 0,click:mr,keydown:gr,input:An});function Hn(e){let t=e.composedPath();return[...Fe].some(n=>t.includes(n))?t[0]:void 0}function mr(e){let[t,n]=[he,Hn(e)?.closest(ft)];if(he=void 0,!(t===void 0||!n)){if(t<pt(n)||n.closest(Fn)){Bn(e);return}Re={x:e.clientX,y:e.clientY,time:performance.now(),region:n.closest(ct)},ht(),Le(!1)}}function gr(e){he=void 0;let{key:t,timeStamp:n}=e,o=Hn(e);if(!o)return;if(!(t==="Enter"||t===" "&&o.closest(ft))||o.closest(Dn)){An(e);return}let r=e.repeat||n<dt+400,s=n<pt(o)&&Rn<pt(o)-400;if(r||s||o.closest(Fn)){Bn(e);return}dt=n,ht()}function An(e){Rn=e.timeStamp,dt=-1/0,ht()}var pt=e=>lt.get(e)?.liveFrom??-1/0;function Bn(e){e.preventDefault(),e.stopImmediatePropagation()}function ht(){ut=!0,setTimeout(()=>ut=!1)}function Le(e){let t=performance.now(),n=[],o=[...Fe].flatMap(a=>[...a.querySelectorAll(`${ft}, ${ct}`)]);for(let a of o){let r=a.matches(ct);if(r?a===Re.region:a.closest(Dn))continue;let s=a.getBoundingClientRect(),i={meaning:r?"":_r(a),x:s.x+scrollX,y:s.y+scrollY},l=lt.get(a),p=l?.meaning!==i.meaning||Math.hypot(l.x-i.x,l.y-i.y)>10,u=Object.assign(l??{liveFrom:-1/0},i);lt.set(a,u);let m=p&&e&&!r?t:vr(s)?Re.time:-1/0;m+400>Math.max(t,u.liveFrom)&&n.push([a,u,m+400])}for(let[a,r,s]of n)clearTimeout(r.timer),r.liveFrom=s,r.timer=setTimeout(()=>a.removeAttribute("data-resting"),s-t),a.setAttribute("data-resting","")}function _r(e){let t=["aria-label","aria-disabled","href"];return[e.textContent,...t.map(n=>e.getAttribute(n))].join(`
`)}function vr({left:e,right:t,top:n,bottom:o}){let{x:a,y:r}=Re;return Math.max(e-a,a-t,n-r,r-o)<20}var Nn=`
.board {
  --line: color-mix(in oklab, var(--surface), #1a0f00 68%);
  --mark: #17324d;
  flex: 0 1 auto;
  /* A board gives way to what lies round it, but only so far. */
  min-height: min(var(--height) * 0.6 / var(--boards), 85cqi * var(--down) / var(--across));
  &.dark,
  &.holes {
    --line: color-mix(in oklab, var(--surface), #f2d38c 70%);
    --mark: #fff6e4;
  }
}
.room {
  container-type: size;
  display: grid;
  flex: 0 1 auto;
  place-content: center;
  width: 100%;
  min-height: 0;
  max-height: min(var(--down) * 8.5rem, var(--height));
  aspect-ratio: var(--across) / var(--down);
}
[data-fit="overgrown"] .room {
  max-height: calc(var(--height) * 0.7);
}
.field-of-play {
  --cell: min(100cqw / var(--across), 100cqh / var(--down));
  position: relative;
  width: calc(var(--cell) * var(--across));
  height: calc(var(--cell) * var(--down));
  > * {
    position: absolute;
  }
  > svg {
    inset: 0;
    overflow: visible;
    pointer-events: none;
  }
}

.slab {
  fill: var(--surface);
  stroke: color-mix(in oklab, var(--surface), black 30%);
  stroke-width: 1.5px;
  vector-effect: non-scaling-stroke;
}
.cell {
  --plain: var(--surface);
  fill: var(--plain);
  .owned > & {
    fill: color-mix(in oklab, var(--plain), var(--owner) 55%);
  }
}
:is(.squares, .chequers) .slab {
  fill: color-mix(in oklab, var(--surface), #2a1600 36%);
}
.chequers .cell {
  shape-rendering: crispEdges;
  &.light {
    --plain: color-mix(in oklab, var(--surface), #fff6dc 76%);
  }
}
.holes .cell {
  --plain: color-mix(in oklab, var(--surface), #090b1c 68%);
  stroke: color-mix(in oklab, var(--surface), white 18%);
  stroke-width: 0.03;
}
.holes .owned > .cell {
  fill: var(--plain);
  stroke: var(--owner);
}
.hexes .cell {
  stroke: color-mix(in oklab, var(--surface), #2a1600 45%);
  stroke-width: 0.05;
}
.hexes .owned > .cell {
  fill: color-mix(in oklab, var(--plain), var(--owner) 75%);
}
.spikes .cell {
  &.light {
    --plain: #e9d6ab;
  }
  &.dark {
    --plain: #b4532f;
  }
  &.tray {
    fill: color-mix(in oklab, var(--surface), black 30%);
  }
}
.grid {
  stroke: var(--line);
  stroke-width: 0.035;
  stroke-linecap: square;
}
.dot {
  --plain: var(--line);
  fill: var(--line);
}
.spot {
  --plain: color-mix(in oklab, var(--surface), var(--line) 12%);
}
.edge-names {
  fill: var(--brass);
  font-size: 16px;
  font-weight: 600;
  text-anchor: middle;
  dominant-baseline: central;
}
.overlay {
  z-index: 4;
  fill: none;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.winning-line {
  stroke: var(--cream);
  stroke-width: 0.09;
  filter: drop-shadow(0 0 0.03px #000);
}
.arrow {
  stroke: #12a06c;
  stroke-width: 0.16;
  opacity: 0.85;
}

.link {
  display: grid;
  place-items: center;
  pointer-events: none;
  &::before {
    content: "";
    position: absolute;
    width: 100%;
    height: max(1.5px, var(--cell) * 0.05);
    border-radius: 1rem;
    background: var(--line);
  }
  &[data-target] {
    z-index: 3;
    pointer-events: auto;
    /* Pointed ends, so that the links at one point share the room round it. */
    clip-path: polygon(0 50%, 25% 0, 75% 0, 100% 50%, 75% 100%, 25% 100%);
    &::before {
      opacity: 0.25;
    }
    &:is(:hover, :focus-visible, [data-chosen], [data-hint])::before {
      height: 30%;
      opacity: 0.9;
    }
    &[data-hint]::before {
      background: #12a06c;
    }
  }
  &.owned {
    z-index: 1;
    &::before {
      height: 30%;
      background: var(--colour);
      box-shadow: 0 0 0 1px #0007;
    }
  }
  &:is([data-last], [data-winning])::before {
    box-shadow: 0 0 0 2px var(--cream), 0 0 0 3.5px #0009;
  }
  .seat-mark {
    position: relative;
    font-size: calc(var(--cell) * 0.24);
    stroke: #0009;
    stroke-width: 12;
  }
}

.place {
  --size: calc(var(--cell) * min(var(--wide), var(--high)) * var(--fill, 0.94));
  --round: 50%;
  display: flex;
  flex-wrap: wrap;
  place-content: center;
  align-items: center;
  border-radius: var(--round);
  :is(.squares, .chequers, .spikes) & {
    --round: 0;
  }
  .crossings & {
    --fill: 1.1;
  }
  .holes & {
    --round: calc(var(--cell) / 2);
    --fill: 0.98;
  }
  > .item {
    display: grid;
    place-content: center;
    width: calc(var(--cell) * var(--wide) - 0.1px);
    height: calc(var(--cell) * var(--high));
  }
  > .seat-mark {
    font-size: calc(var(--cell) * 0.3);
    opacity: 0.8;
  }
  .face {
    z-index: 2;
  }
  .face.dragged {
    z-index: 8;
  }
  .card {
    --size: calc(var(--cell) * min(var(--wide) * 0.88, var(--high) * 0.88));
    width: calc(var(--cell) * (var(--wide) - 0.12));
    height: calc(var(--cell) * (var(--high) - 0.12));
  }
  .caption {
    top: auto;
    bottom: -4%;
    padding: 0 0.3em;
    border-radius: 0.5em;
    background: #14151dcc;
    font-size: clamp(0.5rem, var(--size) * 0.22, 0.8rem);
  }
  :is(.text, .counter) {
    flex-direction: column;
    gap: 0;
    padding: 0;
    background: none;
    box-shadow: none;
    color: var(--mark);
    font-size: clamp(0.55rem, var(--size) * 0.3, 1.1rem);
    font-weight: 600;
    b {
      color: inherit;
      font-size: calc(var(--size) * 0.45);
    }
  }
  &.filled[data-start] {
    touch-action: none;
  }
}
.stack {
  --fill: 1.08;
  flex-flow: column-reverse nowrap;
  justify-content: flex-start;
  &.hangs {
    flex-direction: column;
  }
  > .item {
    display: flex;
    flex-direction: inherit;
    align-items: center;
    height: auto;
    min-height: 0;
  }
  .copy {
    display: grid;
    place-content: center;
    height: calc(var(--size) * 0.9);
  }
  > .count {
    inset: auto auto calc(var(--cell) * 0.2);
  }
  &.hangs > .count {
    inset: calc(var(--cell) * 0.2) auto auto;
  }
}
/* Seeds lie as in a sunflower, so that none moves when another is added. */
.pit {
  .copy {
    --size: calc(var(--cell) * 0.25);
    --turn: calc(var(--copy) * 137.5deg);
    --reach: calc(sqrt(var(--copy) + 0.4) * var(--cell) * 0.075);
    position: absolute;
    top: calc(50% - var(--size) / 2 + sin(var(--turn)) * var(--reach) * var(--high));
    left: calc(50% - var(--size) / 2 + cos(var(--turn)) * var(--reach) * var(--wide));
  }
  > .count {
    right: auto;
    bottom: -0.4em;
  }
}

/* ::before lies under what stands on a place, and ::after over it. */
.place::before,
.place::after {
  position: absolute;
  inset: 0;
  border-radius: var(--round);
  pointer-events: none;
}
.place::after {
  z-index: 3;
}
.place[data-last] {
  &::before {
    content: "";
    background: #f5cf3f70;
  }
  :not(.squares, .chequers, .spikes).board &.filled:not(.pit)::before {
    z-index: 3;
    inset: calc(50% - var(--size) * 0.47);
    border: max(2px, var(--size) * 0.07) solid #fff3b8;
    border-radius: 50%;
    background: none;
    box-shadow: 0 0 0 1px #7a3b00, inset 0 0 0 1px #7a3b00;
  }
}
.place[data-target]:not(.filled)::after {
  content: "";
  inset: calc(50% - var(--cell) * 0.14);
  border-radius: 50%;
  background: var(--mark);
  opacity: 0.55;
}
.points .place[data-target]:not(.filled)::after {
  inset: calc(50% - var(--cell) * 0.3);
  border: max(2px, var(--cell) * 0.06) solid var(--mark);
  background: #fff6e466;
  opacity: 0.7;
}
.board.quiet .place[data-target]:not(.filled, :hover)::after {
  opacity: 0;
}
.place.filled[data-target]::after {
  content: "";
  inset: 3%;
  border: max(1.5px, var(--cell) * 0.035) solid var(--mark);
  border-radius: max(var(--round), var(--cell) * 0.14);
  opacity: 0.35;
}
.points .place.filled[data-target]::after {
  inset: -6%;
  opacity: 0.6;
}
.choosing .place.filled[data-target]::after {
  border-width: max(3px, var(--cell) * 0.08);
  opacity: 0.75;
}
@media (hover: hover) {
  .board .place[data-target]:hover::after {
    opacity: 0.8;
  }
}
.table .board .place[data-chosen]::after {
  content: "";
  inset: 0;
  border: max(3px, var(--cell) * 0.07) solid var(--cream);
  border-radius: var(--round);
  background: none;
  box-shadow: 0 0 0 1.5px #14151d, inset 0 0 0 1.5px #14151d;
  opacity: 1;
}
.table .board .place[data-hint]:not([data-chosen])::after {
  content: "";
  inset: 2%;
  border: max(3px, var(--cell) * 0.08) dashed #12a06c;
  border-radius: var(--round);
  background: #6fe3b433;
  opacity: 1;
}
.place[data-winning]::after {
  content: "";
  inset: 3%;
  border: max(2px, var(--cell) * 0.06) solid var(--cream);
  border-radius: max(var(--round), var(--cell) * 0.1);
  box-shadow: 0 0 0 1px #7a3b00, 0 0 calc(var(--cell) * 0.25) 2px #ffc940;
}
.place > .item:is([data-chosen], [data-hint]) > .face {
  box-shadow: 0 0 0 3px var(--brass);
}
`;var qn=`
:host {
  display: block;
  min-width: 0;
}
:host([hidden]) {
  display: none;
}
* {
  box-sizing: border-box;
  margin: 0;
}
.frame {
  --paper: light-dark(#f6efe2, #14151d);
  --panel: light-dark(#fffbf3, #1e202b);
  --sunk: light-dark(#eee5d3, #292c3a);
  --rule: light-dark(#e0d4bd, #333748);
  --edge: light-dark(#94866d, #6d7289);
  --ink: light-dark(#231f2e, #f1ebdf);
  --soft: light-dark(#655d66, #aaa8b4);
  --accent: var(--turnhall-accent, light-dark(#b03a1e, #f0906e));
  --on-accent: light-dark(#fff8ec, #24120b);
  --focus: light-dark(#1d4fd1, #9cc0ff);
  --brass: #e9c374;
  --cream: #fff6e4;
  --felt: var(--turnhall-table, radial-gradient(circle at 50% 35%, #2b3468, #171c38 85%));
  container: frame / inline-size;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 0.6rem;
  outline: none;
  color: var(--ink);
  accent-color: var(--accent);
}
:is(button, input, select, summary):focus-visible {
  outline: 3px solid var(--focus);
  outline-offset: 2px;
}

.text-board {
  container-type: inline-size;
  display: grid;
  grid-template-columns: minmax(0, auto);
  place-content: center;
  min-height: 9rem;
  padding: clamp(0.8rem, 3vw, 2rem);
  border-radius: 1.2rem;
  background: var(--felt);
  color: var(--cream);
  pre {
    overflow-x: auto;
    /* As large as fits: a fixed-width letter is about 0.6 em wide. */
    font: clamp(0.62rem, min(160cqi / var(--columns), 36vh / var(--rows)), 2.2rem) / 1.25
      ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
    font-variant-ligatures: none;
  }
  b {
    color: color-mix(in oklab, var(--shade), white 30%);
  }
}

.move-form {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 0.5rem;
  align-content: start;
}
.controls {
  display: flex;
  flex-wrap: wrap;
  gap: 0.5rem 0.35rem;
  min-height: 2.75rem;
  > :not(.moves) {
    flex: 1 1 100%;
    min-width: 0;
  }
  &:not(.panel) {
    justify-content: center;
  }
  &:empty {
    display: none;
  }
}
.panel,
.controls:not(.panel) .move-form {
  padding: 0.7rem 0.8rem;
  border: 1px solid var(--rule);
  border-radius: 1rem;
  background: var(--panel);
}
.controls:not(.panel) .move-form:has(> .row:only-child) {
  padding: 0;
  border: 0;
  background: none;
}
.move-form > .row {
  > .field {
    flex: 3;
    gap: 0;
    line-height: 1.2;
  }
  > .primary {
    flex: 1;
  }
}
.prompt {
  display: flex;
  flex-wrap: wrap;
  gap: 0.3rem 0.5rem;
  align-items: center;
  justify-content: center;
  min-height: 2.75rem;
  font-weight: 600;
  line-height: 1.2;
  p {
    flex: 1 1 0;
    text-align: center;
  }
  &:has(.asked li + li) p {
    flex-basis: 100%;
  }
  /* It stays in the page while empty, so that a screen reader hears it fill. */
  &:has(p:empty) {
    position: absolute;
  }
}
summary {
  width: fit-content;
  margin: auto;
  padding: 0.3rem;
  color: var(--soft);
  font-size: 0.85rem;
  cursor: pointer;
}
.row {
  display: flex;
  flex-wrap: wrap;
  gap: 0.5rem;
  align-items: center;
}
.moves {
  gap: 0.35rem;
  padding: 0;
  list-style: none;
  :not(.panel) > & {
    justify-content: center;
  }
  button {
    min-width: 2.75rem;
    padding: 0.2rem 0.75rem;
    overflow-wrap: anywhere;
  }
}
.joined {
  display: grid;
  grid-template-columns: 1fr auto;
  gap: 0.5rem;
  align-items: end;
}

button,
input,
select {
  min-height: 2.75rem;
  padding: 0.35rem 1rem;
  border: 1px solid var(--edge);
  border-radius: 0.6rem;
  background: var(--panel);
  color: var(--ink);
  font: inherit;
}
button {
  font-weight: 600;
  cursor: pointer;
  touch-action: manipulation;
  &:hover {
    background: var(--sunk);
  }
  &[aria-disabled="true"] {
    opacity: 0.45;
    cursor: default;
  }
  &.primary {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
  }
  &.quiet {
    padding-inline: 0.65rem;
    border-color: transparent;
    background: none;
  }
  &.hinted {
    box-shadow: 0 0 0 2px var(--panel), 0 0 0 6px var(--brass);
  }
}
input,
select {
  width: 100%;
  min-width: 0;
  padding-inline: 0.7rem;
  font-size: 1rem;
  font-weight: 400;
  text-overflow: ellipsis;
}
fieldset {
  padding: 0;
  border: 0;
}
small,
::placeholder {
  color: var(--soft);
  font-weight: 400;
}
small {
  font-size: 0.85rem;
}
.field {
  display: grid;
  gap: 0.25rem;
  align-content: start;
  min-width: 0;
  font-size: 0.9rem;
  font-weight: 600;
}
.check {
  display: grid;
  grid-template-columns: auto 1fr;
  gap: 0.1rem 0.6rem;
  font-weight: 600;
  input {
    width: 1.25rem;
    min-height: 1.25rem;
  }
  small {
    grid-column: 2;
  }
}
[data-resting],
[aria-busy="true"] :is(.table, button) {
  pointer-events: none;
}
`;var jn=`
.option-fields {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(9rem, 100%), 1fr));
  gap: 0.7rem;
  .wide {
    grid-column: 1 / -1;
  }
  small:empty {
    display: none;
  }
}
.stepper {
  display: grid;
  grid-template-columns: 2.75rem minmax(0, 1fr) 2.75rem;
  gap: 0.2rem;
  max-width: 13rem;
  button {
    padding: 0;
    font-size: 1.2rem;
  }
  input[type="number"] {
    padding-inline: 0;
    text-align: center;
    appearance: textfield;
  }
  ::-webkit-inner-spin-button {
    display: none;
  }
}
.pick {
  .row {
    gap: 0.35rem;
  }
  button {
    min-width: 2.75rem;
    padding: 0.2rem 0.5rem;
    font-size: 0.95rem;
    overflow-wrap: anywhere;
  }
  [aria-pressed="true"] {
    border-color: var(--ink);
    background: var(--ink);
    color: var(--paper);
  }
}
`;var Un=`
.face {
  position: relative;
  display: grid;
  flex: none;
  place-items: center;
  &.none {
    opacity: 0.45;
  }
  &.dragged {
    z-index: 8;
    scale: 1.15;
    pointer-events: none;
  }
  img {
    width: 100%;
    height: 100%;
    min-height: 0;
    object-fit: contain;
  }
}
.glyph {
  font-size: calc(var(--size) * min(0.5, 1.15 / var(--letters)));
  font-weight: 700;
  line-height: 1;
  white-space: nowrap;
}
.sign {
  width: calc(var(--size) * 0.46);
  fill: currentColor;
}
.seat-mark {
  flex: none;
  width: 0.95em;
  height: 0.95em;
  stroke: #fff6e4b0;
  stroke-width: 7;
  overflow: visible;
}
.card > .caption {
  max-width: 105%;
}
.count {
  position: absolute;
  z-index: 2;
  right: -0.2em;
  bottom: -0.2em;
  min-width: 1.5em;
  padding: 0.1em 0.3em;
  border-radius: 1em;
  background: #14151d;
  box-shadow: 0 0 0 1px #fff6e480;
  color: var(--cream);
  font-size: clamp(0.62rem, var(--size) * 0.28, 0.9rem);
  text-align: center;
}
.caption {
  position: absolute;
  top: 100%;
  color: var(--cream);
  margin-top: 0.15em;
  max-width: 9em;
  overflow: hidden;
  text-overflow: ellipsis;
  font-size: 0.75em;
  white-space: nowrap;
}

.piece,
.die {
  grid-template: 100% / 100%;
  width: var(--size);
  height: var(--size);
  color: var(--on-colour);
  > :not(.count, .caption) {
    grid-area: 1 / 1;
  }
  > svg:not(.sign, .seat-mark) {
    width: 100%;
    height: 100%;
    overflow: visible;
  }
}
.piece {
  border-radius: 50%;
  > :is(.glyph, .sign) {
    margin-bottom: 4%;
  }
  > .seat-mark {
    place-self: end;
    font-size: calc(var(--size) * 0.32);
  }
}
.disc {
  .side {
    fill: color-mix(in oklab, var(--colour), black 35%);
    stroke: #0005;
    stroke-width: 3;
  }
  .top {
    fill: var(--colour);
    stroke: color-mix(in oklab, var(--colour), black 30%);
    stroke-width: 1.5;
  }
  &.dark .top {
    stroke: color-mix(in oklab, var(--colour), white 38%);
  }
  .groove {
    fill: #ffffff1f;
    stroke: color-mix(in oklab, var(--colour), var(--on-colour) 50%);
    stroke-width: 7;
  }
  .shine {
    fill: none;
    stroke: #fff;
    stroke-opacity: 0.3;
    stroke-width: 5;
    stroke-linecap: round;
  }
}
.figure {
  fill: var(--colour);
  stroke: #1c1720;
  stroke-width: 3.2;
  stroke-linecap: round;
  stroke-linejoin: round;
  filter: drop-shadow(0 1px 1px #0006);
  &.dark {
    fill: color-mix(in oklab, var(--colour), white 12%);
    stroke: #0c0a0e;
  }
  .group &.dark {
    stroke: #b9b3c6;
  }
  .lines {
    fill: none;
    stroke: var(--on-colour);
    stroke-width: 2.8;
    opacity: 0.85;
  }
  .emblem {
    stroke-width: 10;
  }
}
.stroke {
  fill: none;
  stroke: var(--colour);
  stroke-width: 12;
  stroke-linecap: round;
  .under {
    stroke: color-mix(in oklab, var(--colour), black 40%);
    stroke-width: 14;
    translate: 0 1.5px;
  }
}
.die {
  border-radius: 20%;
  background: linear-gradient(150deg, #fff4, #0000 60%), var(--colour);
  box-shadow: inset 0 -0.15em 0 #0003, 0 0 0 1px #fff3, 0 2px 4px #0007;
  fill: var(--on-colour);
}

.card {
  width: var(--size);
  height: calc(var(--size) * 1.4);
  border-radius: calc(var(--size) * 0.11);
  background: linear-gradient(160deg, #fffdf7, #f3ead6);
  box-shadow: 0 0 0 1px #3a2a1466, -1px 2px 4px #0006;
  &.down {
    border: calc(var(--size) * 0.06) solid #f3ead6;
    background:
      repeating-linear-gradient(45deg, #0000 0 5px, #ffd9a04d 5px 6px),
      repeating-linear-gradient(-45deg, #0000 0 5px, #ffd9a04d 5px 6px),
      #a5361f;
  }
}
.group .card:has(.words) {
  width: auto;
  min-width: var(--size);
  max-width: 7rem;
  height: auto;
  min-height: calc(var(--size) * 1.4);
  .print {
    position: static;
    padding: 0.25em 0.35em;
  }
  .words {
    font-size: max(0.68rem, var(--size) * 0.22);
  }
  img {
    width: calc(var(--size) * 0.75);
    height: calc(var(--size) * 0.75);
  }
}
.print {
  position: absolute;
  inset: 0;
  display: flex;
  flex-direction: column;
  gap: 4%;
  align-items: center;
  justify-content: center;
  padding: 5%;
  overflow: hidden;
  .words {
    font-size: clamp(0.5rem, var(--size) * 1.55 / var(--word), var(--size) * 0.24);
    font-weight: 700;
    line-height: 1.1;
    text-align: center;
  }
  > .seat-mark {
    position: absolute;
    top: 5%;
    right: 7%;
    font-size: calc(var(--size) * 0.22);
    stroke: #0008;
  }
  /* Only the left edge of a card in a fan shows. */
  .fan & > .glyph:not(:has(~ .words)) {
    position: absolute;
    top: 7%;
    left: 0;
    min-width: 56%;
    font-size: calc(var(--size) * min(0.42, 0.85 / var(--letters)));
    text-align: center;
  }
}
:is(.near, .far) .card .seat-mark {
  display: none;
}
.index {
  position: absolute;
  top: 4%;
  left: 3%;
  display: grid;
  justify-items: center;
  min-width: 38%;
  font-size: calc(var(--size) * 0.38);
  font-weight: 700;
  letter-spacing: -0.08em;
  line-height: 1.05;
  .sign {
    width: calc(var(--size) * 0.27);
  }
}
.suit {
  position: absolute;
  right: 9%;
  bottom: 8%;
  display: flex;
  .sign {
    width: calc(var(--size) * 0.5);
  }
}

.counter,
.text {
  display: flex;
  flex: 0 1 auto;
  gap: 0.35em;
  padding: 0.25em 0.65em;
  border-radius: 0.9em;
  font-size: 0.85em;
}
.counter {
  background: #0c0e1f73;
  box-shadow: inset 0 0 0 1px #fff6e421;
  b {
    color: var(--brass);
    font-size: 1.25em;
    font-variant-numeric: tabular-nums;
  }
  img {
    width: 1.4em;
    height: 1.4em;
  }
}
.text {
  padding-block: 0;
  font-size: 0.92em;
  text-align: center;
  white-space: pre-line;
  overflow-wrap: anywhere;
}
.worded:is([data-target], [data-start]) > .face {
  min-height: 2.5rem;
}
`;var Kn=`
.table {
  --height: var(--turnhall-height, max(22rem, 100svh - 10rem));
  --scale: 1;
  position: relative;
  isolation: isolate;
  display: flex;
  flex-direction: column;
  gap: calc(0.8rem * var(--scale) * var(--scale));
  justify-content: space-between;
  min-height: min(16rem, var(--height));
  max-height: var(--height);
  padding: clamp(0.6rem, 2.5cqi, 1.4rem);
  border-radius: 1.1rem;
  background: var(--felt);
  box-shadow: inset 0 0 0 1px #e9c37426, 0 14px 30px -18px #2b1a0580;
  color: var(--cream);
  line-height: 1.2;
  user-select: none;
  -webkit-user-select: none;
  -webkit-tap-highlight-color: transparent;
  touch-action: manipulation;
  &.with-board {
    gap: 0.45rem;
    min-height: 0;
    padding: clamp(0.4rem, 2cqi, 1.1rem);
  }
  &:has(> .band:only-child) {
    justify-content: center;
  }
  /* See fit.ts. */
  &[data-fit="snug"] {
    --scale: 0.86;
  }
  &:is([data-fit="tight"], [data-fit="overgrown"]) {
    --scale: 0.74;
  }
  &[data-fit="overgrown"] {
    max-height: none;
  }
  font-size: calc(1rem * (0.5 + var(--scale) / 2));
}
.shield {
  position: absolute;
  z-index: 9;
  width: 40px;
  height: 40px;
  margin: -20px;
  border-radius: 50%;
}
[data-target],
[data-start] {
  cursor: pointer;
}
[data-stop] {
  outline: none;
}
[data-stop]:focus-visible:not(.group .item),
.group .item:focus-visible > .face {
  outline: 3px solid #9cc0ff;
  box-shadow: 0 0 0 5px #14151d;
}

.band,
.seat {
  display: flex;
  flex-wrap: wrap;
  gap: calc(0.4rem * var(--scale)) calc(0.9rem * var(--scale));
  justify-content: center;
  min-width: 0;
  max-width: 100%;
}
.band {
  --size: calc(clamp(3.3rem, 11cqi, 4.6rem) * var(--scale));
  flex: none;
  justify-content: space-evenly;
  gap: 0.5rem;
  &.far {
    --size: calc(clamp(2.2rem, 7cqi, 3.2rem) * var(--scale));
    align-items: start;
  }
  /* Three rivals share a line, and what each has wraps within its third. */
  &.far:has(.seat:nth-child(3)) .seat {
    flex: 0 1 calc(33.3% - 0.4rem);
    font-size: 0.88em;
  }
  &.near {
    --size: clamp(3.3rem * (0.4 + 0.6 * var(--scale)), 11cqi * var(--scale), 4.6rem);
  }
  .with-board & {
    --size: calc(clamp(2.3rem, 7cqi, 2.8rem) * var(--scale));
  }
}
.zone {
  position: relative;
  display: flex;
  flex-direction: column;
  gap: 0.3rem;
  align-items: center;
  max-width: 100%;
  border-radius: 0.6rem;
}
.group {
  justify-content: start;
  .with-board &,
  .near &:not(:has(.card, .vacant)) {
    flex-flow: row wrap;
    gap: 0.2rem 0.5rem;
    justify-content: center;
  }
  &:is([data-last], [data-winning]) {
    background: #e9c37424;
    box-shadow: 0 0 0 0.25rem #e9c37424;
  }
}
.whole {
  position: absolute;
  inset: -0.25rem;
  border: 2px dashed var(--cream);
  border-radius: 0.7rem;
  pointer-events: none;
  &:is([data-chosen], [data-hint]) {
    border: 3px solid var(--brass);
  }
}
.heading {
  display: flex;
  gap: 0.35em;
  align-items: center;
  max-width: 100%;
  color: #d9d3e6;
  font-size: 0.82em;
  font-weight: 600;
  overflow-wrap: anywhere;
}
.items {
  position: relative;
  display: flex;
  flex-wrap: wrap;
  gap: 0.3rem;
  align-items: center;
  justify-content: center;
  max-width: 100%;
}
.vacant {
  width: var(--size);
  height: calc(var(--size) * 1.4);
  border: 1.5px dashed #fff6e440;
  border-radius: calc(var(--size) * 0.11);
  .with-board & {
    height: var(--size);
  }
}
.group .item {
  display: flex;
  min-width: 0;
  &:has(.piece, .die) {
    --size: calc(clamp(2.5rem, 7cqi, 3rem) * var(--scale));
  }
  &:has(.caption) {
    margin-bottom: 0.95em;
  }
  &:has(.caption):not(:has(.card)) {
    justify-content: center;
    min-width: min(var(--caption) * 0.42em, 6.8em);
  }
  &[data-start] {
    touch-action: pan-x;
  }
  > .face {
    transition: transform 0.12s;
  }
  &[data-target] > :not(.card) {
    box-shadow: 0 0 0 2px #fff6e4b0;
  }
  &[data-last] > .face {
    box-shadow: 0 0 0 2px #171c38, 0 0 0 4px #e9c374a0;
  }
  &[data-winning] > .face {
    box-shadow: 0 0 0 3px var(--brass), 0 0 1rem 3px var(--brass);
  }
  &[data-hint] > .face {
    outline: 3px dashed #6fe3b4;
    outline-offset: 1px;
    transform: translateY(-0.3rem);
  }
  &[data-chosen] > .face {
    box-shadow: 0 0 0 3px var(--brass), 0 0.3rem 0.6rem #0008;
    transform: translateY(-0.6rem);
  }
}
.offering .item:not([data-target], [data-chosen]) > .card {
  filter: brightness(0.62) saturate(0.7);
}
.fan:has(.card) {
  --step: calc(var(--size) * 0.64);
  display: grid;
  grid-template-columns: repeat(var(--count), minmax(0, var(--step)));
  gap: 0.4rem 0;
  padding-right: calc(var(--size) - var(--step));
  .near &:not(.hidden) {
    margin-top: 0.4rem;
  }
  &:has(.words) {
    --step: calc(var(--size) * 1.06);
    padding: 0;
  }
  &.hidden:not(.offering) {
    --step: calc(var(--size) * min(0.4, 1.5 / var(--count)));
  }
  @container frame (width < 36rem) {
    :is([data-fit="roomy"], [data-fit="overgrown"]) &:is(.offering, :not(.hidden)) {
      grid-template-columns: repeat(var(--columns), minmax(0, var(--step)));
    }
    &:has(.words) {
      display: flex;
      gap: 0.3rem;
    }
  }
}
.pile.deep .card {
  box-shadow: 2px 2px 0 #cfc4ae, 4px 4px 0 #9d937f, 4px 5px 6px #0008;
}
@media (prefers-reduced-motion: reduce) {
  .group .item > .face {
    transition: none;
  }
}
`;function br(e){let t=new CSSStyleSheet;return t.replaceSync(e),t}var Zn=br([qn,jn,Kn,Un,Nn].join(""));var He={duration:260,easing:"cubic-bezier(.3, 0, .2, 1)"},mt=e=>/\/\d+$/.test(e),yr=[(e,t)=>e.id===t.id&&!mt(e.id),(e,t)=>e.id===t.id&&e.look===t.look,(e,t)=>e.look===t.look&&mt(e.id)&&mt(t.id),(e,t)=>e.id===t.id,(e,t)=>e.faceDown&&t.face.matches(".card")];function Gn(e,t){let n=matchMedia("(prefers-reduced-motion: reduce)").matches,o=new Set(n?[]:Wn(e));if(t(),n)return;let a=new Set(Wn(e));for(let r of yr)for(let s of a){let[i]=[...o].filter(l=>r(l,s)).sort((l,p)=>gt(l,s)-gt(p,s));i&&(o.delete(i),a.delete(s),xr(i,s))}for(let{face:r}of a)wr(r)}function Wn(e){let t=e.host.getBoundingClientRect();return[...e.querySelectorAll(".piece, .card, .die")].map(n=>{let{x:o,y:a}=n.parentElement.getBoundingClientRect(),{item:r="",look:s=""}=n.dataset;return{face:n,id:r,look:s,faceDown:n.matches(".down"),x:o-t.x,y:a-t.y}})}var gt=(e,t)=>Math.hypot(e.x-t.x,e.y-t.y);function xr(e,t){if(gt(e,t)>2){let n=[`${e.x-t.x}px ${e.y-t.y}px`,"0 0"];t.face.animate({translate:n,zIndex:[5,5]},He)}e.look!==t.look&&t.face.animate({scale:["0 1","1 1"]},He)}function wr(e){let t=e.closest(".holes .spread")?.parentElement;if(t){let n=e.getBoundingClientRect().y-t.getBoundingClientRect().y;e.animate({translate:[`0 ${-n}px`,"0 0"]},{...He,easing:"ease-in"})}else e.animate({opacity:[0,1],scale:[1.3,1]},{...He,duration:180})}var kr=2e3,Mr=["match","hint","palette","disabled","server"],me=class extends HTMLElement{static observedAttributes=["disabled","server"];#t=this.attachShadow({mode:"open"});#n;#r;#a="";#i={};#o=!1;#s;#c;constructor(){super(),this.#t.adoptedStyleSheets=[Zn]}get match(){return this.#n}set match(t){t?.revision!==this.#n?.revision&&this.#c?.(),this.#n=t??void 0,this.#e()}get hint(){return this.#a}set hint(t){this.#a=t??"",this.#e()}get palette(){return this.#i}set palette(t){this.#i=t??{},this.#e()}get disabled(){return this.hasAttribute("disabled")}set disabled(t){this.toggleAttribute("disabled",!!t)}get server(){return this.getAttribute("server")||new URL(import.meta.url).origin}set server(t){this.setAttribute("server",t??"")}connectedCallback(){for(let t of Mr.filter(n=>Object.hasOwn(this,n))){let n=this[t];Reflect.deleteProperty(this,t),Reflect.set(this,t,n)}this.inert||(this.#s=Ln(this.#t)),this.#e()}disconnectedCallback(){this.#s?.()}attributeChangedCallback(){this.#e()}#e(){if(!this.isConnected)return;let[t,n]=[this.#r,this.#n];this.#r=n;let{hint:o,palette:a,disabled:r,server:s}=this,i={hint:o,palette:a,disabled:r,server:s,sending:this.#o,play:this.#l},l=n&&Et(In,{key:_t(n),match:n,...i}),p=()=>zt(l,this.#t),u=Te(this.#t);t&&n&&_t(t)===_t(n)&&t.scene!==n.scene?Gn(this.#t,p):p(),u()}#l=async t=>{if(this.#o||this.disabled)return!1;this.#o=!0;let n=new Promise(s=>{this.#c=()=>s(!0),setTimeout(s,kr,!1)}),o=new CustomEvent("move",{detail:t,bubbles:!0,composed:!0}),a=s=>{n=s};this.dispatchEvent(Object.assign(o,{waitUntil:a})),this.#e();let r=await Promise.resolve(n).catch(()=>!1)!==!1;return this.#o=!1,this.#e(),r}},_t=e=>`${e.id} ${e.seat}`;customElements.get("turnhall-board")||customElements.define("turnhall-board",me);export{me as TurnhallBoard};
